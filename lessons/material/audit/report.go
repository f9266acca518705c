package audit

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// A Status is what an audit says of a number.
type Status string

// Only Wrong fails an audit, and only Right counts as checked.
const (
	Right        Status = "right"
	Wrong        Status = "wrong"
	OverPrecise  Status = "over-precise" // printed beyond the result's tolerance
	Illustrative Status = "illustrative"
	Quoted       Status = "quoted" // an erratum beside its correction
	Unchecked    Status = "unchecked"
)

var statuses = []Status{Right, Wrong, Unchecked, OverPrecise, Illustrative, Quoted}

// Evidence is what tied a number to a result.
type Evidence string

// The kinds of evidence, from the strongest.
const (
	PublishedOrder Evidence = "published order"
	ResultOrder    Evidence = "result order"
	Names          Evidence = "names"
)

// A Report is the audit of one document.
type Report struct {
	File     string         `json:"file"`
	Counts   map[Status]int `json:"counts"`
	Findings []Finding      `json:"findings"` // one for each number, in order
}

func newReport(d *document.Document) *Report {
	r := &Report{File: d.Name, Counts: map[Status]int{}, Findings: make([]Finding, 0, len(d.Numbers))}
	for _, status := range statuses {
		r.Counts[status] = 0
	}
	return r
}

func (r *Report) add(f Finding) {
	r.Findings = append(r.Findings, f)
	r.Counts[f.Status]++
}

// Line words a finding as FILE:LINE: and what was found there.
func (r *Report) Line(f Finding) string { return fmt.Sprintf("%s:%d: %s", r.File, f.Number.Line, f) }

// Summary counts the numbers by status.
func (r *Report) Summary() string {
	var parts []string
	for i, status := range statuses {
		if i < 3 || r.Counts[status] > 0 {
			parts = append(parts, fmt.Sprint(r.Counts[status], " ", status))
		}
	}
	if r.Counts[Right]+r.Counts[Wrong]+r.Counts[OverPrecise] == 0 {
		return strings.Join(parts, ", ") + "; nothing in it could be tied to a result"
	}
	return strings.Join(parts, ", ")
}

// A Finding is one number of a document, judged.
type Finding struct {
	Number *document.Number
	Status Status
	tie    *tie // nil if unchecked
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
	return f.tie.result.reprint(f.tie.printed).String()
}

// erratum returns the cause of the known erratum that the number repeats, if any.
func (f Finding) erratum() string {
	if f.tie == nil || f.tie.figure == nil || !f.tie.agrees || f.Status == Right {
		return ""
	}
	return f.tie.figure.Erratum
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
	if cell := f.Number.Passage.Cell; cell > 0 {
		text = fmt.Sprintf("cell %d: %s", cell, text)
	}
	return text
}

// excerpt returns a number with a few words on each side.
func excerpt(n *document.Number) string {
	const before, after = 48, 24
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
