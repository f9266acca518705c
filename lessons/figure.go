package lessons

import (
	"cmp"
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/golden"
)

// A Figure is a number or label as the course text prints it, tied to the
// result behind it.
type Figure struct {
	Line    int        `json:"line"`    // in the figures file
	Section string     `json:"section"` // the nearest heading above it there
	Text    string     `json:"printed"`
	Ref     golden.Ref `json:"result,omitzero"` // zero for an illustrative figure

	// Number is nil if the text prints a label, true or false.
	Number *Printed `json:"-"`

	Erratum      string `json:"erratum,omitempty"`      // why the text is wrong
	Illustrative string `json:"illustrative,omitempty"` // why no result stands behind it

	// shape is the rows and columns of a printed array. Only the figure of its first element has it.
	shape [2]int
}

// A Status is what a run says of a figure.
type Status string

// Wrong and NoLongerWrong fail a check; the others are reported.
const (
	Holds         Status = "holds"
	Wrong         Status = "wrong"
	Erratum       Status = "erratum"
	NoLongerWrong Status = "no longer wrong"
	OverPrecise   Status = "over-precise" // it differs, but only in digits beyond the result's tolerance
	Illustrative  Status = "illustrative"
)

// Fails reports whether a figure with this status fails its lesson.
func (s Status) Fails() bool { return s == Wrong || s == NoLongerWrong }

// A JudgedFigure is a figure beside what one run computed.
type JudgedFigure struct {
	Figure
	Status   Status       `json:"status"`
	Value    golden.Value `json:"value"`
	Computed string       `json:"computed,omitempty"` // Value, printed as the text prints it
	Cause    string       `json:"cause,omitempty"`
}

// JudgeFigures judges each figure, within the tolerances that the results carry.
func JudgeFigures(figures []Figure, results golden.Results) []JudgedFigure {
	judged := make([]JudgedFigure, len(figures))
	for i, figure := range figures {
		judged[i] = figure.Judge(results)
	}
	return judged
}

// Judge compares the figure with the result behind it.
func (f Figure) Judge(results golden.Results) JudgedFigure {
	if f.Illustrative != "" {
		return JudgedFigure{Figure: f, Status: Illustrative, Cause: f.Illustrative}
	}
	value, tolerance, err := results.Lookup(f.Ref)
	if err = cmp.Or(err, f.checkShape(results)); err != nil {
		return JudgedFigure{Figure: f, Status: Wrong, Cause: err.Error()}
	}

	judged := JudgedFigure{Figure: f, Status: Wrong, Value: value, Computed: value.String()}
	if number, isNumber := value.Number(); isNumber && f.Number != nil {
		judged.Status, judged.Computed = f.Number.judge(value, tolerance), f.Number.Reprint(number).String()
		switch judged.Status {
		case OverPrecise:
			judged.Cause = cmp.Or(tolerance.Reason, "the last bits differ between processors")
		case Wrong:
			judged.Computed = f.Number.Correction(number, f.Erratum != "").String()
		}
	} else if judged.Computed == f.Text {
		judged.Status = Holds
	}

	switch {
	case f.Erratum == "" || value.IsNull():
	case judged.Status == Wrong:
		judged.Status, judged.Cause = Erratum, f.Erratum
	default:
		judged.Status, judged.Cause = NoLongerWrong, "it is listed as an erratum, but the result now agrees"
	}
	return judged
}

func (f Figure) checkShape(results golden.Results) error {
	table, _ := results.Find(f.Ref.Result)
	rows, columns := len(table.Rows), len(table.Columns)-1
	if f.shape == [2]int{} || f.shape == [2]int{rows, columns} {
		return nil
	}
	return fmt.Errorf("%s is %d by %d, but is printed %d by %d", table.Name, rows, columns, f.shape[0], f.shape[1])
}

// judge calls a figure over-precise if its digits differ from the value's, but
// only by as much as the value may move between machines.
func (p Printed) judge(value golden.Value, tolerance golden.Tolerance) Status {
	number, _ := value.Number()
	_, isFloat := value.Any().(float64)
	noise := tolerance.Around(number)
	switch {
	case p.Shows(number):
		return Holds
	case isFloat && noise > p.Unit()/2 && math.Abs(p.Value()-number) <= noise+p.Unit()/2:
		return OverPrecise
	}
	return Wrong
}

func (f JudgedFigure) String() string {
	text := fmt.Sprintf("%s: printed %s", f.Status, f.Text)
	if f.Computed != "" {
		text = fmt.Sprintf("%s: %s is printed %s, computed %s", f.Status, f.Ref, f.Text, f.Computed)
	}
	if f.Cause != "" {
		text += " (" + f.Cause + ")"
	}
	return text
}
