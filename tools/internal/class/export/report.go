package export

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/assign"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/outbox"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/submission"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
)

// Options are the instructor's choices.
type Options struct {
	Assignment  string        // its folder, whose copy of the roster stands in for a gradebook
	Gradebook   *roster.Sheet // a fresh download
	Column      string        // of a Canvas gradebook
	Provisional bool          // put marks that wait for a person into the gradebook too
	Reveal      bool          // show students the right answers
	Encoding    string
}

// A Report sums up one run.
type Report struct {
	Lesson    string                 `json:"lesson"`
	Exercise  string                 `json:"exercise"`
	MaxScore  float64                `json:"max_score"`
	Students  []Student              `json:"students"`
	Unmatched []submission.Unmatched `json:"unmatched"`
	Changes   []Change               `json:"changes"`

	Gradebook        *Gradebook `json:"gradebook,omitzero"`
	GradebookProblem string     `json:"gradebook_problem,omitzero"`
	Unlisted         []string   `json:"not_in_gradebook,omitzero"`
	Adjustments      string     `json:"adjustments"`
	Written          bool       `json:"-"`
	Moodle           bool       `json:"-"`
}

// A Student is a result, as JSON shows it.
type Student struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	*grade.Result
}

// Write writes every report.
func (f *Folder) Write(c *grade.Class, o Options) (*Report, error) {
	r := &Report{
		Lesson: c.Key.Lesson, Exercise: c.Key.Exercise, MaxScore: c.Key.MaxScore(), Unmatched: c.Unmatched, Changes: f.changes(c),
		Adjustments: cmp.Or(f.last.Adjustments, filepath.Join(f.Path, AdjustmentsFile)),
	}
	for i := range c.Results {
		r.Students = append(r.Students, Student{c.Results[i].ID, c.Results[i].Name, &c.Results[i]})
	}
	if err := r.fillGradebook(c, o); err != nil && (o.Gradebook != nil || o.Column != "") {
		return nil, err
	} else if err != nil {
		r.GradebookProblem = err.Error() // nobody asked for it, so the rest goes on
	}
	for _, system := range []roster.System{roster.Canvas, roster.Moodle} {
		if name := GradebookFile(system); exists(f.Path, name) && r.Gradebook == nil && len(r.Changes) > 0 {
			r.GradebookProblem = filepath.Join(f.Path, name) + " has an earlier run's marks: pass --gradebook to fill it afresh"
		}
	}
	if err := os.MkdirAll(f.Path, 0o700); err != nil {
		return nil, err
	}
	steps := []func() error{
		func() error { return f.writeTables(c, r) },
		func() error { return f.remind(c, o.Encoding) },
		func() error { return f.writeClassPage(c, r) },
		func() error { return f.writeFeedback(c, r, o.Reveal) },
		func() error { return f.writeLedger(c) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *Report) fillGradebook(c *grade.Class, o Options) (err error) {
	folder, _ := filepath.Abs(o.Assignment)
	marks := GradebookMarks{MaxScore: r.MaxScore, Column: o.Column, Titles: []string{c.Key.Title, filepath.Base(folder)}}
	sheet := o.Gradebook
	if marks.Stale = sheet == nil; marks.Stale {
		if !exists(o.Assignment, assign.GradebookFile) && o.Column == "" {
			return nil
		}
		if sheet, err = roster.Read(filepath.Join(o.Assignment, assign.GradebookFile), ""); err != nil {
			return err
		}
	}
	if marks.Scores, r.Unlisted, err = c.Scores(sheet, o.Provisional); err != nil {
		return err
	}
	r.Gradebook, err = FillGradebook(sheet, marks)
	return err
}

func (f *Folder) writeFeedback(c *grade.Class, r *Report, reveal bool) error {
	pages, err := newFeedback(c.Key, reveal)
	if err != nil {
		return err
	}
	batch := outbox.Batch{Folder: f.Path, Perm: private}
	err = parallel.For(context.Background(), len(c.Results), func(_ context.Context, i int) error {
		result := &c.Results[i]
		html, err := pages.render(result)
		if err != nil {
			return err
		}
		return cmp.Or(f.write(feedbackPath(result), html), batch.Pack(result.Student, outbox.File{Name: "feedback.html", Data: html}))
	})
	if err != nil {
		return err
	}
	r.Moodle, err = batch.Address(mlref.Map(c.Results, func(r grade.Result) roster.Student { return r.Student }), "Your feedback: "+c.Key.Title)
	return err
}

func feedbackPath(r *grade.Result) string { return FeedbackFolder + "/" + r.Folder() + ".html" }
