package document

import (
	"strings"

	"github.com/coursecheck/coursecheck/lessons/material/notebook"
)

// FromNotebook reads the Markdown cells and the stored outputs, but no code.
func FromNotebook(name string, n *notebook.Notebook) (*Document, error) {
	b := &builder{}
	b.cells(n)
	return b.document(name)
}

func (b *builder) notebook(data []byte) error {
	n, err := notebook.Parse(data)
	if err == nil {
		b.cells(n)
	}
	return err
}

func (b *builder) cells(n *notebook.Notebook) {
	for _, cell := range n.Cells {
		b.next.Cell = cell.Number
		if cell.Kind == notebook.Markdown {
			b.markdown(stored(cell.Source))
		}
		b.inOutput = true
		for _, output := range cell.Outputs {
			b.output(output)
		}
		b.inOutput = false
	}
}

// output reads one form of an output: the one that Jupyter shows, except that
// an estimator's HTML is its whole manual.
func (b *builder) output(o notebook.Output) {
	text, page := o.Text.String(), o.HTML.String()
	isObject := o.Kind != notebook.Stdout && (text == "" || strings.HasPrefix(strings.TrimLeft(text, "["), "<"))
	switch {
	case o.Kind == notebook.Stderr || o.Kind == notebook.Error:
	case page != "" && isObject || strings.Contains(page, `class="dataframe"`):
		b.html(stored(o.HTML))
	case o.Markdown.String() != "":
		b.markdown(stored(o.Markdown))
	case isObject:
		b.plain(stored(o.LaTeX), Output)
	default:
		b.plain(stored(o.Text), Output)
	}
}

func stored(text notebook.Text) source { return source{text.String(), text.LineAt} }
