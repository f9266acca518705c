package output

import (
	"math"
	"regexp"
	"slices"
	"sort"
	"strings"

	"golang.org/x/net/html"
)

// A Piece is some printed text, or one displayed value in each of its forms.
type Piece struct {
	Printed     bool
	Plain, HTML Text
	Unchecked   bool // it is a picture, say

	Source int       // tells the values of this piece from those of others
	Exact  []float64 // the floats that were printed, if they are known
}

// A Text is a form of an output. A [notebook.Text] is one that knows its place in the file.
type Text interface {
	String() string
	LineAt(offset int) int
}

// Unstored is a [Text] that stands in no file.
type Unstored string

func (u Unstored) String() string { return string(u) }

// LineAt returns 0.
func (Unstored) LineAt(int) int { return 0 }

// MostBytes is the most text of one form of one cell that is read. The rest is not checked.
const MostBytes = 1 << 20

// matplotlib's functions return these, and Jupyter shows the last one of a cell.
var partOfFigure = regexp.MustCompile(`^[\[(]*Text\(|<(?:matplotlib|seaborn|Axes|Figure|BarContainer|a list of)`)

// Read returns the values that a cell's pieces show, each form in its order.
func Read(pieces []Piece) (values []Value) {
	var texts [TableText + 1]joined
	for _, p := range pieces {
		if p.Unchecked {
			p.Plain, p.HTML = Unstored(gap), Unstored("")
		}
		plain, page := p.Plain.String(), p.HTML.String()
		isObject := strings.HasPrefix(plain, "<") && strings.HasSuffix(plain, ">") && !strings.Contains(plain, "sparse")
		switch {
		case p.Printed:
			texts[Printed].add(p, p.Plain)
		case partOfFigure.MatchString(plain):
			texts[Displayed].add(p, Unstored(gap+"\n"))
		case strings.Contains(page, `class="dataframe`) && !isObject:
			texts[Table].addHTML(p)
			texts[TableText].add(p, p.Plain, Unstored("\n"))
		case page != "" && isObject:
			texts[Displayed].addHTML(p)
		default:
			texts[Displayed].add(p, p.Plain, Unstored("\n"))
		}
	}
	for form := range texts {
		found := texts[form].scan()
		for i := range found {
			found[i].Form = Form(form)
		}
		values = append(values, found...)
	}
	for _, p := range pieces {
		refine(values, p)
	}
	return values
}

// A joined is texts end to end, since one line may be printed by several statements.
type joined struct {
	strings.Builder
	parts []part
}

type part struct {
	start, source int
	lineAt        func(offset int) int
}

func (j *joined) add(p Piece, texts ...Text) {
	for _, text := range texts {
		j.parts = append(j.parts, part{j.Len(), p.Source, text.LineAt})
		j.WriteString(text.String())
	}
}

// addHTML adds the text of a page, with a line for each row of a table. It leaves out Colab's buttons.
func (j *joined) addHTML(p Piece) {
	tokens := html.NewTokenizer(strings.NewReader(p.HTML.String()))
	for offset, skipping := 0, ""; ; {
		kind, start := tokens.Next(), offset
		offset += len(tokens.Raw())
		switch token := tokens.Token(); {
		case kind == html.ErrorToken:
			j.WriteByte('\n')
			return
		case kind == html.EndTagToken && token.Data == skipping:
			skipping = ""
		case skipping != "":
		case kind == html.StartTagToken && slices.Contains([]string{"style", "script", "svg", "button"}, token.Data):
			skipping = token.Data
		case kind == html.EndTagToken && slices.Contains([]string{"tr", "p", "div", "li"}, token.Data):
			j.WriteByte('\n')
		case kind == html.TextToken && strings.TrimSpace(token.Data) != "":
			j.parts = append(j.parts, part{j.Len(), p.Source, func(int) int { return p.HTML.LineAt(start) }})
			j.WriteString(strings.TrimSpace(token.Data) + "  ")
		}
	}
}

func (j *joined) scan() []Value {
	text := j.String()
	if len(text) > MostBytes {
		text = text[:strings.LastIndexAny(text[:MostBytes], " \n")+1] + gap
	}
	return scan(text, func(offset int) (line, source int) {
		p := j.parts[sort.Search(len(j.parts), func(i int) bool { return j.parts[i].start > offset })-1]
		return p.lineAt(offset - p.start), p.source
	})
}

// refine gives each number of a piece the next of the piece's exact floats that rounds to it. Tables and dicts
// are not always printed in the order of their floats, so the search wraps around.
func refine(values []Value, p Piece) {
	next := 0
	for i := 0; i < len(values) && len(p.Exact) > 0; i++ {
		v := &values[i]
		if v.Source != p.Source || v.Kind != Number || v.IsWhole() || v.Form == TableText {
			continue
		}
		within := v.Printed.Unit() / 2 * (1 + 1e-9) // a number that ends in 5 may have been rounded either way
		for tried := range p.Exact {
			k := (next + tried) % len(p.Exact)
			exact := p.Exact[k]
			if v.Printed.Percent && math.Abs(exact-v.Number) > within {
				exact /= 100
			}
			if math.Abs(exact-v.Number) <= within {
				v.Exact, next = exact, k+1
				break
			}
		}
	}
}
