package lessons

import (
	"errors"
	"path"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
)

// A Verdict is the check of one case of a lesson. Published figures and
// documents are checked only at the default settings.
type Verdict struct {
	Lesson  string `json:"lesson"`
	Case    string `json:"case,omitempty"`
	Title   string `json:"title"`
	OnDisk  bool   `json:"on_disk"`           // it used the checkout's files, not the embedded ones
	Skipped string `json:"skipped,omitempty"` // why it did not run

	Differences []golden.Difference `json:"differences"`
	Figures     []JudgedFigure      `json:"figures"`
	Conclusions []JudgedConclusion  `json:"conclusions"`
	Documents   []AuditedDocument   `json:"documents,omitempty"`

	// A notebook has these in place of differences and figures.
	Findings  []*Finding     `json:"findings,omitzero"`
	Cells     map[Status]int `json:"cells,omitzero"` // those that show, raise or quote something
	Reference Reference      `json:"reference,omitzero"`

	Outcome *Outcome     `json:"-"` // nil if skipped
	Goldens golden.Files `json:"-"`
}

// An AuditedDocument is what the audit found in one of a lesson's Documents.
type AuditedDocument struct {
	File     string   `json:"file"` // from the top of the checkout
	Summary  string   `json:"summary"`
	Failures []string `json:"failures,omitempty"` // each starts with the file's name
}

// Fails reports whether the document fails its lesson.
func (d AuditedDocument) Fails() bool { return len(d.Failures) > 0 }

// Verify reruns one case of a lesson and judges its results. It leaves the lesson's
// Documents to audit.Verify, which calls it.
func (c Checkout) Verify(l *Lesson, of Case) (*Verdict, error) {
	if l.Notebook != nil {
		return l.Notebook.Verify()
	}
	v := &Verdict{
		Lesson: l.Name, Case: of.Name, Title: l.Title, OnDisk: c.Holds(l),
		Differences: []golden.Difference{}, Figures: []JudgedFigure{}, Conclusions: []JudgedConclusion{},
	}
	settings, err := c.Settings(l, of)
	if errors.Is(err, ErrAbsent) {
		v.Skipped = err.Error()
		return v, nil
	} else if err != nil {
		return nil, err
	}
	if v.Goldens, err = c.Goldens(l, of); err != nil {
		return nil, err
	}
	if v.Outcome, err = l.Run(settings); err != nil {
		return nil, err
	}
	v.Differences = append(v.Differences, v.Goldens.Check(v.Outcome.Results)...)
	if of.Name == "" {
		figures, err := c.Figures(l)
		if err != nil {
			return nil, err
		}
		v.Figures = JudgeFigures(figures, v.Outcome.Results)
		for i, f := range v.Figures {
			if f.Status != Wrong {
				continue
			}
			if cause := v.Outcome.Instability(f.Figure); cause != "" {
				v.Figures[i].Status, v.Figures[i].Cause = Unstable, cause
			}
		}
	}
	if of.Name == "" || of.Concludes {
		v.Conclusions = append(l.ConcludeAt(v.Outcome.Results, settings), unfinished(v.Outcome.Results)...)
	}
	return v, nil
}

// Name returns the lesson's name, followed by the case's if it has one.
func (v *Verdict) Name() string { return path.Join(v.Lesson, v.Case) }

// Passes reports whether goldens, figures, conclusions and documents are all as expected.
func (v *Verdict) Passes() bool {
	return len(v.Differences) == 0 &&
		!slices.ContainsFunc(v.Findings, func(f *Finding) bool { return f.Fails }) &&
		!slices.ContainsFunc(v.Documents, AuditedDocument.Fails) &&
		!slices.ContainsFunc(v.Figures, func(f JudgedFigure) bool { return f.Status.Fails() }) &&
		!slices.ContainsFunc(v.Conclusions, func(c JudgedConclusion) bool { return !c.AsExpected() })
}

// FiguresWith returns the figures that have one of the given statuses.
func (v *Verdict) FiguresWith(statuses ...Status) []JudgedFigure {
	return slices.DeleteFunc(slices.Clone(v.Figures), func(f JudgedFigure) bool {
		return !slices.Contains(statuses, f.Status)
	})
}

// CheckedNothing is so of a lesson that was skipped, and of a notebook that stores no output, has no golden,
// asserts nothing and raises nothing.
func (v *Verdict) CheckedNothing() bool {
	if v.Cells == nil {
		return v.Outcome == nil
	}
	return v.Passes() && len(v.Conclusions)+v.Cells[Holds]+v.Cells[Unstable] == 0
}
