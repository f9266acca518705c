package document

import (
	"fmt"
	"hash/crc32"
	"strings"
	"unicode"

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
	b.neverRun = n.NeverRun()
	ids := cellIDs(n.Cells)
	for i, cell := range n.Cells {
		b.next.Cell, b.next.CellID = cell.Number, ids[i]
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

// cellIDs names each cell by its kind and a hash of its letters. Cells that have the same letters are numbered.
func cellIDs(cells []notebook.Cell) []string {
	ids, total, seen := make([]string, len(cells)), map[string]int{}, map[string]int{}
	for i, cell := range cells {
		words := strings.FieldsFunc(cell.Source.String(), func(r rune) bool { return !unicode.IsLetter(r) })
		ids[i] = fmt.Sprintf("%s %08x", cell.Kind, crc32.ChecksumIEEE([]byte(strings.Join(words, ""))))
		total[ids[i]]++
	}
	for i, id := range ids {
		if seen[id]++; total[id] > 1 {
			ids[i] = fmt.Sprintf("%s, %d of %d", id, seen[id], total[id])
		}
	}
	return ids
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
