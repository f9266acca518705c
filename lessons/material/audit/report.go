package audit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// A Status is what an audit says of a number.
type Status string

// Wrong and Missing fail an audit, and only Right counts as checked.
const (
	Right        Status = "right"
	Wrong        Status = "wrong"
	OverPrecise  Status = "over-precise" // it differs, but only in digits beyond the result's tolerance
	Unstable     Status = "unstable"     // it differs, but so do reruns with other last bits
	Illustrative Status = "illustrative"
	Quoted       Status = "quoted"  // an erratum beside its correction
	Suspect      Status = "suspect" // prose that is near, but not equal to, an output beside it
	Unchecked    Status = "unchecked"
	Missing      Status = "missing" // said of a published figure, not of a number
)

var statuses = []Status{Right, Wrong, Unchecked, Missing, Suspect, OverPrecise, Unstable, Illustrative, Quoted}

// Evidence is what tied a number to a result.
type Evidence string

// The kinds of evidence, from the strongest.
const (
	PublishedCell  Evidence = "published cell"
	PublishedOrder Evidence = "published order"
	ResultOrder    Evidence = "result order"
	Names          Evidence = "names"
	NearbyOutput   Evidence = "nearby output"
)

// A Report is the audit of one document.
type Report struct {
	File     string          `json:"file"`
	Counts   map[Status]int  `json:"counts"`
	Findings []Finding       `json:"findings"` // one for each number, in order
	Missing  []MissingFigure `json:"missing"`
	NeverRun bool            `json:"never_run,omitempty"` // it is a notebook without outputs

	isNamed bool // the figures file says that it was drafted from this document
}

func newReport(d *document.Document) *Report {
	r := &Report{
		File: d.Name, Counts: map[Status]int{}, NeverRun: d.NeverRun,
		Findings: make([]Finding, 0, len(d.Numbers)), Missing: []MissingFigure{},
	}
	for _, status := range statuses {
		r.Counts[status] = 0
	}
	return r
}

func (r *Report) add(f Finding) {
	r.Findings = append(r.Findings, f)
	r.Counts[f.Status]++
}

// SetApartUnstable changes the status of each wrong number that another processor might have printed.
func (r *Report) SetApartUnstable(o *lessons.Outcome) {
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Status != Wrong || f.erratum() != "" {
			continue
		}
		if f.instability = o.Instability(lessons.Figure{Ref: f.Result(), Number: &f.tie.printed}); f.instability != "" {
			f.Status = Unstable
			r.Counts[Wrong]--
			r.Counts[Unstable]++
		}
	}
}

// Passes reports whether the document was really checked, and nothing in it is wrong or missing.
func (r *Report) Passes() bool {
	return r.Counts[Wrong]+r.Counts[Missing] == 0 && !r.NeverRun && !r.nothingTied()
}

func (r *Report) nothingTied() bool {
	checked := r.Counts[Right] + r.Counts[Wrong] + r.Counts[OverPrecise] + r.Counts[Unstable] + r.Counts[Quoted]
	return checked == 0 && r.Counts[Unchecked]+r.Counts[Illustrative] > 0
}

// Line returns a finding as FILE:LINE: and what was found there.
func (r *Report) Line(f Finding) string { return fmt.Sprintf("%s:%d: %s", r.File, f.Number.Line, f) }

// Summary counts the numbers by status.
func (r *Report) Summary() string {
	var parts []string
	for i, status := range statuses {
		if i <= slices.Index(statuses, Unchecked) || r.Counts[status] > 0 {
			parts = append(parts, fmt.Sprint(r.Counts[status], " ", status))
		}
	}
	summary := strings.Join(parts, ", ")
	switch {
	case r.NeverRun:
		return summary + "; the notebook stores no outputs, so run it and save it first"
	case r.nothingTied():
		return summary + "; nothing in it could be tied to a result"
	}
	return summary
}

// A Finding is one number of a document, judged.
type Finding struct {
	Number *document.Number
	Status Status
	tie    *tie    // nil if the number is untied
	guess  *target // as in numeral

	instability string
}

// Result names the result that the number stands for, if there is one.
func (f Finding) Result() golden.Ref {
	if f.tie == nil || f.tie.result == nil {
		return golden.Ref{}
	}
	return f.tie.result.ref
}

// computed prints the result as the document prints its number.
func (f Finding) computed() string {
	if f.Result() == (golden.Ref{}) {
		return ""
	}
	if f.Status == Right {
		return f.tie.printed.Reprint(f.tie.result.number).String()
	}
	return f.tie.printed.Correction(f.tie.result.number, f.erratum() != "").String()
}

// erratum returns the cause of the known erratum that the number repeats, if any.
func (f Finding) erratum() string {
	if f.tie == nil {
		return ""
	}
	return f.tie.erratum()
}

func (f Finding) String() string {
	text := fmt.Sprintf("%s: %s", f.Status, f.Number.Text())
	switch f.Status {
	case Unchecked:
		text += fmt.Sprintf(" in %q", excerpt(f.Number))
	case Illustrative:
		text += " (" + f.tie.figure.Illustrative + ")"
	case Right:
		text += " is " + f.Result().String()
	default:
		text = fmt.Sprintf("%s: %s is printed %s, computed %s", f.Status, f.Result(), f.Number.Text(), f.computed())
	}
	if cause := f.erratum(); cause != "" {
		text += " (known erratum: " + cause + ")"
	}
	if f.instability != "" {
		text += " (" + f.instability + ")"
	}
	if cell := f.Number.Passage.Cell; cell > 0 {
		text = fmt.Sprintf("cell %d: %s", cell, text)
	}
	return text
}

// excerpt returns a number with a few words on each side.
func excerpt(n *document.Number) string {
	const before, after = 48, 24 // bytes, so that it fits a line
	p := n.Passage
	text := p.Text[max(0, int(n.Start)-before):min(len(p.Text), int(n.End)+after)]
	if p.Row != "" || p.Column != "" {
		text = p.Row + " / " + p.Column + ": " + text
	}
	return strings.Join(strings.Fields(strings.ToValidUTF8(text, "")), " ")
}

// MarshalJSON gives the number as written, and the result at full precision.
func (f Finding) MarshalJSON() ([]byte, error) {
	fields := struct {
		Line     int32        `json:"line"`
		Cell     int          `json:"cell,omitempty"`
		Status   Status       `json:"status"`
		Printed  string       `json:"printed"`
		Result   golden.Ref   `json:"result,omitzero"`
		Value    golden.Value `json:"value,omitzero"`
		Computed string       `json:"computed,omitempty"`
		TiedBy   Evidence     `json:"tied_by,omitempty"`
		Erratum  string       `json:"erratum,omitempty"`
	}{
		Line: f.Number.Line, Cell: f.Number.Passage.Cell, Status: f.Status, Printed: f.Number.Text(),
		Result: f.Result(), Computed: f.computed(), Erratum: f.erratum(),
	}
	if f.tie != nil {
		fields.TiedBy = f.tie.by
		if f.tie.result != nil {
			fields.Value = f.tie.result.value
		}
	}
	return json.Marshal(fields)
}

// TiedBy returns the evidence that tied the number, if any did.
func (f Finding) TiedBy() Evidence {
	if f.tie == nil {
		return ""
	}
	return f.tie.by
}
