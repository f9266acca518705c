package audit

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

const draftNotice = `# A draft. The digits are the document's; the ties are guesses. Settle each line
# under a "doubtful" or "untied" mark: name its result, or delete it.
`

// Record drafts a figures file from documents. A number that a program printed
// and that no result explains gets a line under a made-up name, so that the
// lesson fails until its author has looked; in prose it gets only a comment.
func (a *Auditor) Record(documents ...*document.Document) string {
	d := &draft{Auditor: a, named: map[string]string{}, repeats: map[string]int{}, last: map[string]*tie{}}
	fmt.Fprintf(d, "%s\n%s", lessons.FiguresHeader, draftNotice)
	for _, doc := range documents {
		fmt.Fprintf(d, "\n# From %q.\n", filepath.Base(doc.Name))
		previous := &document.Number{}
		for _, f := range a.Check(doc).Findings {
			if f.tie != nil || !f.Number.Incidental {
				d.add(f, previous)
			}
			previous = f.Number
		}
	}
	return d.String()
}

type draft struct {
	*Auditor
	strings.Builder
	section string
	label   string            // the last, which the other numbers of a list share
	named   map[string]string // the figure that has each made-up name
	repeats map[string]int
	last    map[string]*tie // by the figure's digits
}

func (d *draft) add(f Finding, previous *document.Number) {
	n := f.Number
	if n.Passage.Section != d.section {
		d.section = n.Passage.Section
		fmt.Fprintf(d, "\n## %s\n", d.section)
	}
	place := fmt.Sprint("line ", n.Line)
	if n.Passage.Cell > 0 {
		place = fmt.Sprint("cell ", n.Passage.Cell)
	}
	if f.tie != nil && f.Status == Right {
		d.last[n.String()] = f.tie
	} else if earlier := d.last[n.String()]; f.tie == nil && earlier != nil && numeralOf(n).worth > 4 {
		f.tie, f.Status = &tie{target: earlier.target, printed: earlier.printed, doubtful: true}, Right // prose repeats its outputs
	}
	switch {
	case f.tie == nil && n.Passage.Kind == document.Output:
		fmt.Fprintf(d, "# untied, %s: %s%s\n", place, excerpt(n), d.equals(f))
		d.figure(n.Printed, d.madeUpName(n, previous))
	case f.tie == nil:
		fmt.Fprintf(d, "# %s is untied, %s: %s%s\n", n.Printed, place, excerpt(n), d.equals(f))
	case f.Status == Illustrative:
		d.figure(f.tie.printed, "illustrative: "+f.tie.figure.Illustrative)
	case f.erratum() != "":
		d.figure(f.tie.printed, fmt.Sprintf("%s erratum: %s", f.Result(), f.erratum()))
	case f.Status == Wrong:
		fmt.Fprintf(d, "# doubtful, %s: %s; computed %s\n", place, excerpt(n), f.computed())
		d.figure(f.tie.printed, f.Result().String())
	default:
		if f.tie.doubtful {
			fmt.Fprintf(d, "# doubtful, %s: %s%s\n", place, excerpt(n), d.equals(f))
		}
		d.figure(f.tie.printed, f.Result().String()+rounding(f.tie))
	}
}

func (d *draft) figure(printed lessons.Printed, rest string) {
	fmt.Fprintf(d, "%-11s %s\n", printed, rest)
}

// rounding marks a figure that only NumPy's way of rounding gives.
func rounding(t *tie) string {
	byNumPy := t.printed
	byNumPy.NumPy = true
	if !t.printed.Shows(t.result.number) && byNumPy.Shows(t.result.number) {
		return " np.round"
	}
	return ""
}

// equals lists a few of the other results that have the number's digits.
func (d *draft) equals(f Finding) string {
	const most = 3
	var refs []string
	n := numeralOf(f.Number)
	for _, t := range d.results.candidates(nil, n) {
		if _, agrees := n.agreement(t); agrees && t.result.ref != f.Result() && len(refs) < most {
			refs = append(refs, t.result.ref.String())
		}
	}
	if refs == nil {
		return ""
	}
	return "; it equals " + strings.Join(refs, ", ")
}

// madeUpName names a number after its label, so that "Test F1: 0.796" asks for
// a result test_f1. Different numbers never share a name.
func (d *draft) madeUpName(n, previous *document.Number) string {
	const mostWords = 4
	p := n.Passage
	label := p.Text[:n.Start]
	if previous.Passage == p {
		label = label[min(previous.End, n.Start):]
	}
	var words []string
	eachWord(p.Row+" "+p.Column+" "+label, func(word string, _ int) {
		words = append(words, strings.Map(nameRune, word))
	})
	words = slices.DeleteFunc(words, func(word string) bool { return word == "np" || word == "float64" || word == "int64" || word == "array" })
	if len(words) > 0 || previous.Passage != p {
		d.label = strings.Join(words[max(0, len(words)-mostWords):], "_")
	}
	base := cmp.Or(d.label, "unnamed")
	name := base
	if taken, found := d.named[name]; found && taken != n.String() {
		d.repeats[base]++
		name = fmt.Sprint(base, "_", d.repeats[base]+1)
	}
	d.named[name] = n.String()
	return name
}

func nameRune(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return r
	}
	return '_'
}
