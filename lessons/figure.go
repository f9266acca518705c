package lessons

import (
	"cmp"
	"fmt"
	"math"
	"path"

	"github.com/coursecheck/coursecheck/golden"
)

// A Figure is a number or label as the course text prints it, tied to the
// result behind it.
type Figure struct {
	File    string     `json:"file,omitempty"` // empty for the lesson's published.txt
	Line    int        `json:"line"`           // in that file
	Section string     `json:"section"`        // the nearest heading above it there
	Text    string     `json:"printed"`
	Ref     golden.Ref `json:"result,omitzero"` // zero for an illustrative figure

	// A drafted file also says where each figure was read: in which document, and in which cell of a notebook.
	Source *Source `json:"-"`
	Cell   string  `json:"-"`

	// Number is nil if the text prints a label, true or false.
	Number *Printed `json:"-"`

	Erratum      string `json:"erratum,omitempty"`      // why the text is wrong
	Illustrative string `json:"illustrative,omitempty"` // why no result stands behind it
	Fault        string `json:"-"`                      // why it is wrong whatever the results are, if it could not be tied to one

	// shape is the rows and columns of a printed array. Only the figure of its first element has it.
	shape [2]int
}

// FileIn returns the file that holds a figure of a lesson, from the top of the checkout.
func (f Figure) FileIn(lesson string) string {
	return cmp.Or(f.File, path.Join("lessons", lesson, FiguresFile))
}

// A Source is a document from which figures were drafted.
type Source struct {
	Name  string   // of its file; empty for figures that were written by hand
	Cells []string // that had numbers in them, figures or not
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
	Unstable      Status = "unstable"     // it moves with the last bits of the arithmetic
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
	if f.Fault != "" {
		return JudgedFigure{Figure: f, Status: Wrong, Cause: f.Fault}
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
