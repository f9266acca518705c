package lessons

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
)

// A Notebook is what a lesson has, in place of a folder in a checkout, when its analysis is an instructor's
// notebook. Package lessons/material/rerun makes such lessons.
type Notebook interface {
	// Verify reruns the notebook, and holds it to its stored outputs, its prose and its goldens.
	Verify() (*Verdict, error)

	// Survey runs the notebook once, and sets the lesson's Conclusions and Headlines, which only a run can tell.
	Survey(Settings) error

	// Figures ties the numbers that the notebook stores to the results of the surveyed run.
	Figures() []Figure

	// Errors describes the cells that raised in the surveyed run and were not meant to.
	Errors() []string

	// Describe says which cell and line print a value of the surveyed run.
	Describe(golden.Ref) string

	// Effort guesses from the code how slow the notebook is, as against others.
	Effort() int

	// GoldenFolder returns the path of the folder that holds the notebook's goldens, beside it.
	GoldenFolder() string
}

// Survey readies a lesson to be run at some settings. Only a notebook needs it.
func (l *Lesson) Survey(set Settings) error {
	if l.Notebook == nil {
		return nil
	}
	return l.Notebook.Survey(set)
}

// The statuses that a notebook's cell may have, besides [Holds] and [Unstable].
const (
	Stale     Status = "stale"     // every rerun gives other values
	Unseeded  Status = "unseeded"  // reruns differ from each other
	Error     Status = "error"     // the cell raises
	Suspect   Status = "suspect"   // a number in prose is near an output, but is not that output
	Unchecked Status = "unchecked" // there is nothing to hold the cell to
	Departs   Status = "departs"   // mlref gives another answer to a scikit-learn call
)

// A Finding is something to know about a place in a notebook.
type Finding struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Cell    int    `json:"cell,omitzero"` // from 1, counting cells of every kind
	Status  Status `json:"status"`
	Fails   bool   `json:"fails"`
	Message string `json:"message"`
	Cause   string `json:"cause,omitzero"`

	// These are the first value that differs, and the code that shows it.
	Printed  string `json:"printed,omitzero"`
	Computed string `json:"computed,omitzero"`
	Code     string `json:"code,omitzero"`

	// Later are the findings that have the same cause.
	Later []*Finding `json:"later,omitzero"`
}

func (f *Finding) String() string {
	place := fmt.Sprintf("%s:%d", f.File, f.Line)
	if f.Cell > 0 {
		place += fmt.Sprint(": cell ", f.Cell)
	}
	return fmt.Sprintf("%s: %s: %s", place, f.Status, f.Explain())
}

// Explain returns the message, the cause, and the cells that follow from it.
func (f *Finding) Explain() string {
	text := f.Message
	if f.Cause != "" {
		text += "; " + f.Cause
	}
	var cells []string
	for i, later := range f.Later {
		if later.Cell != f.Cell && (i == 0 || later.Cell != f.Later[i-1].Cell) {
			cells = append(cells, strconv.Itoa(later.Cell))
		}
	}
	switch len(cells) {
	case 0:
		return text
	case 1:
		return text + " (also cell " + cells[0] + ")"
	}
	return text + " (also cells " + strings.Join(cells, ", ") + ")"
}

// A Reference counts the scikit-learn calls on which mlref gave its second opinion.
type Reference struct {
	Confirmed   int `json:"confirmed"`
	Departs     int `json:"departs"`
	Unsupported int `json:"unsupported"`
	Unsettled   int `json:"unseeded_or_unstable"`

	// Lacking counts the unsupported calls by their cause.
	Lacking map[string]int `json:"unsupported_by_cause,omitzero"`
}

// Add adds another count to this one.
func (r *Reference) Add(other Reference) {
	r.Confirmed += other.Confirmed
	r.Departs += other.Departs
	r.Unsupported += other.Unsupported
	r.Unsettled += other.Unsettled
	for cause, n := range other.Lacking {
		if r.Lacking == nil {
			r.Lacking = map[string]int{}
		}
		r.Lacking[cause] += n
	}
}
