package notebook

import (
	"cmp"
	"errors"
	"strings"
)

func readNotebook(c *cursor) (*Notebook, error) {
	n, err := &Notebook{}, errors.New("it has no list of cells")
	for key := range c.keys() {
		switch key {
		case "cells":
			err = nil
			for range c.items() {
				n.Cells = append(n.Cells, readCell(c, len(n.Cells)+1))
			}
		case "metadata":
			var metadata struct {
				Kernelspec   struct{ Language string }
				LanguageInfo struct{ Name string } `json:"language_info"`
			}
			c.decode(&metadata)
			n.Language = strings.ToLower(cmp.Or(metadata.Kernelspec.Language, metadata.LanguageInfo.Name))
		case "worksheets":
			err = errors.New("it has the format of IPython 2; open it in Jupyter and save it again")
			c.skip()
		default:
			c.skip()
		}
	}
	if c.err != nil {
		return nil, c.err
	}
	return n, err
}

func readCell(c *cursor, number int) Cell {
	cell := Cell{Number: number}
	for key := range c.keys() {
		switch key {
		case "cell_type":
			cell.Kind = CellKind(c.string())
		case "source":
			cell.Source = c.text()
		case "metadata":
			var metadata struct {
				Tags      []string
				Collapsed bool
			}
			c.decode(&metadata)
			cell.Tags, cell.Collapsed = metadata.Tags, metadata.Collapsed
		case "execution_count":
			cell.Ran = c.peek() != 'n'
			c.skip()
		case "outputs":
			cell.Outputs = readOutputs(c)
		default:
			c.skip()
		}
	}
	cell.Ran = cell.Ran || len(cell.Outputs) > 0
	return cell
}

// readOutputs joins the pieces of each stream: the kernel cuts them wherever it
// happens to flush, and a warning can land in the middle of a print.
func readOutputs(c *cursor) (outputs []Output) {
	var pieces [][]Text
	open := map[OutputKind]int{}
	for range c.items() {
		output := readOutput(c)
		i, continues := open[output.Kind]
		switch {
		case continues:
			pieces[i] = append(pieces[i], output.Text)
			continue
		case output.Kind == Stdout || output.Kind == Stderr:
			open[output.Kind] = len(outputs)
		default:
			clear(open)
		}
		outputs, pieces = append(outputs, output), append(pieces, []Text{output.Text})
	}
	for i := range outputs {
		outputs[i].Text = join(pieces[i])
	}
	return outputs
}

func readOutput(c *cursor) (output Output) {
	var name, value Text
	stream := Stdout
	for key := range c.keys() {
		switch key {
		case "output_type":
			output.Kind = OutputKind(c.string())
		case "name":
			if c.string() == string(Stderr) {
				stream = Stderr
			}
		case "text":
			output.Text = c.text()
		case "data":
			readForms(c, &output)
		case "ename":
			name = c.text()
		case "evalue":
			value = c.text()
		default:
			c.skip()
		}
	}
	switch output.Kind {
	case "stream":
		output.Kind = stream
	case Error:
		output.Text = join([]Text{name, {content: ": "}, value})
	}
	return output
}

func readForms(c *cursor, output *Output) {
	for mime := range c.keys() {
		switch mime {
		case "text/plain":
			output.Text = c.text()
		case "text/html":
			output.HTML = c.text()
		case "text/markdown":
			output.Markdown = c.text()
		case "text/latex":
			output.LaTeX = c.text()
		default:
			output.Picture = output.Picture || isPicture(mime)
			c.skip()
		}
	}
}

// isPicture reports whether a MIME type is that of an image, a chart or a
// widget. Colab adds a type of its own to ordinary tables and strings.
func isPicture(mime string) bool {
	return !strings.HasPrefix(mime, "text/") && mime != "application/json" && !strings.Contains(mime, "colaboratory")
}
