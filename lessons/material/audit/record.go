package audit

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

const draftNotice = `# A draft. The digits are the document's; the ties are guesses. Settle each line
# under a "doubtful" or "untied" mark: name its result, or delete it.
`

// Record drafts a figures file from documents. A number that a program printed and that no result explains gets a line
// under a made-up name, so that the lesson fails until its author has looked; in prose it gets only a comment.
//
// The draft keeps what only the auditor's own figures can say: their ties, errata and labels, and the figures of other
// documents.
func (a *Auditor) Record(documents ...*document.Document) string {
	d := &draft{Auditor: a, redrafted: map[*lessons.Figure]bool{}}
	fmt.Fprintf(d, "%s\n%s", lessons.FiguresHeader, draftNotice)
	sources := []string{""}
	for _, doc := range documents {
		sources = append(sources, filepath.Base(doc.Name))
		d.enter(lessons.Figure{Source: &lessons.Source{Name: filepath.Base(doc.Name)}, Section: d.at.Section})
		for _, f := range a.Check(doc).Findings {
			if f.tie != nil || !f.Number.Incidental {
				d.add(f)
			}
		}
	}
	for i := range a.figures {
		f := &a.figures[i]
		if !d.redrafted[f] && (f.Erratum != "" || f.Number == nil || !slices.Contains(sources, f.Source.Name)) {
			d.enter(*f)
			fmt.Fprintf(d, "# kept from the earlier file\n")
			d.write(*f)
		}
	}
	return d.String()
}

type draft struct {
	*Auditor
	strings.Builder
	at        lessons.Figure // its Source, Section and Cell are those of the last line written
	redrafted map[*lessons.Figure]bool
	untied    int // how many names have been made up
}

// enter writes the lines that put the next figure in a document, a section and a cell.
func (d *draft) enter(next lessons.Figure) {
	if next.Source != d.at.Source {
		fmt.Fprintf(d, "\n"+lessons.SourceMark+"\n", next.Source.Name)
		d.at.Cell = ""
	}
	if next.Section != d.at.Section {
		fmt.Fprintf(d, "\n## %s\n", next.Section)
	}
	if next.Cell != d.at.Cell {
		fmt.Fprintf(d, lessons.CellMark+"\n", next.Cell)
	}
	d.at = next
}

func (d *draft) add(f Finding) {
	n := f.Number
	d.enter(lessons.Figure{Source: d.at.Source, Section: n.Passage.Section, Cell: n.Passage.CellID})
	place := fmt.Sprint("line ", n.Line)
	if n.Passage.Cell > 0 {
		place = fmt.Sprint("cell ", n.Passage.Cell)
	}
	place += ": " + excerpt(n)

	if f.tie == nil || f.Status == Suspect || f.Status == Unchecked && f.tie.figure.Illustrative != "" {
		d.addUntied(numeralOf(n), f.guess, place)
		return
	}
	t := f.tie
	figure := lessons.Figure{Text: t.printed.String(), Number: &t.printed, Ref: f.Result(), Erratum: f.erratum()}
	if t.figure != nil {
		figure.Ref, figure.Illustrative = t.figure.Ref, t.figure.Illustrative
		if t.result == nil {
			figure.Erratum = t.figure.Erratum
		}
		d.redrafted[t.figure] = f.Status != Wrong || figure.Erratum != ""
	}
	switch {
	case f.Status == Wrong && figure.Erratum == "":
		fmt.Fprintf(d, "# doubtful, %s; computed %s\n", place, f.computed())
	case t.by == NearbyOutput:
		fmt.Fprintf(d, "# doubtful, %s\n", place)
	}
	if f.Status == Right { // Only np.round's way may give these digits.
		t.printed.NumPy = !t.printed.Shows(t.result.number)
	}
	d.write(figure)
}

// addUntied ties a number to an erratum that it merely equals, since a person will review the draft. It does the same
// with a result, for an output or a long number in prose.
func (d *draft) addUntied(n *numeral, guess *target, place string) {
	for _, j := range d.published.matches(n) {
		if f := d.published.targets[j].figure; f.Erratum != "" && !d.redrafted[f] {
			fmt.Fprintf(d, "# doubtful, %s\n", place)
			d.write(*f)
			d.redrafted[f] = true
			return
		}
	}
	const mostListed = 3
	var equal []string
	matches := d.results.matches(n)
	for _, j := range matches[:min(len(matches), mostListed)] {
		equal = append(equal, d.results.targets[j].result.ref.String())
	}
	if equal != nil {
		place += "; it equals " + strings.Join(equal, ", ")
	}
	if len(matches) == 1 && n.digits >= 3 {
		guess = d.results.targets[matches[0]]
	}
	switch {
	case guess != nil && (n.Passage.Kind == document.Output || n.digits >= 3):
		fmt.Fprintf(d, "# doubtful, %s\n", place)
		d.write(lessons.Figure{Text: n.scaled(guess).String(), Ref: guess.result.ref})
	case n.Passage.Kind == document.Output:
		fmt.Fprintf(d, "# untied, %s\n", place)
		d.untied++
		d.write(lessons.Figure{Text: n.String(), Ref: golden.Ref{Result: fmt.Sprint("untied_", d.untied)}})
	default:
		fmt.Fprintf(d, "# %s is untied, %s\n", n.Printed, place)
	}
}

func (d *draft) write(f lessons.Figure) {
	rest := f.Ref.String()
	if f.Illustrative != "" {
		rest = "illustrative: " + f.Illustrative
	} else if f.Number != nil && f.Number.NumPy {
		rest += " np.round"
	}
	if f.Erratum != "" {
		rest += " erratum: " + f.Erratum
	}
	fmt.Fprintf(d, "%-11s %s\n", f.Text, rest)
}
