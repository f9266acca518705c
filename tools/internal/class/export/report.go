package export

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/coursecheck/coursecheck/tools/internal/class/assign"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/outbox"
	"github.com/coursecheck/coursecheck/tools/internal/class/outdir"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
	"github.com/coursecheck/coursecheck/tools/internal/class/submission"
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
	Lesson     string                 `json:"lesson"`
	Exercise   string                 `json:"exercise"`
	MaxScore   float64                `json:"max_score"`
	Students   []Student              `json:"students"`
	Unmatched  []submission.Unmatched `json:"unmatched"`
	Changes    []Change               `json:"changes"`
	KeySuspect bool                   `json:"key_suspect,omitzero"` // most of the class is unexplained

	Gradebook        *Gradebook `json:"gradebook,omitzero"`
	GradebookProblem string     `json:"gradebook_problem,omitzero"`
	Unlisted         []string   `json:"not_in_gradebook,omitzero"`
	Adjustments      string     `json:"adjustments"`
	Moved            string     `json:"moved,omitzero"` // the folder that now holds the reports of an earlier release
	Written          bool       `json:"-"`
	Moodle           bool       `json:"-"`
}

// A Student is a result, as JSON shows it.
type Student struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	*grade.Result
}

// Write writes every report. If any file is in the way, it writes none.
func (f *Folder) Write(c *grade.Class, o Options) (*Report, error) {
	if err := f.checkNothingIsLost(c); err != nil {
		return nil, err
	}
	f.noteFirstRead(c)
	marks, written := marksOf(c), writtenTable(c)
	r := &Report{
		Lesson: c.Key.Lesson, Exercise: c.Key.Exercise, MaxScore: c.Key.MaxScore(), Unmatched: c.Unmatched,
		Changes: marks.changesSince(f.marks, c), KeySuspect: c.KeyIsSuspect(),
		Adjustments: f.adjustmentsPath(), Written: len(written) > 1,
	}
	for i := range c.Results {
		r.Students = append(r.Students, Student{c.Results[i].ID, c.Results[i].Name, &c.Results[i]})
	}
	if err := f.fillGradebook(c, r, o); err != nil {
		return nil, err
	}
	if err := f.makeWay(c, r); err != nil {
		return nil, err
	}

	// The work is stored before any row or page refers to it. The marks are stored last, so that a run that fails
	// leaves its changes for the next one to list.
	steps := []func() error{
		func() error {
			work := storedWork{header{workFormat, c.Key.ID}, f.work.Adjustments, f.work.FirstRead, c.Memory}
			return f.store(workFile, work.encode)
		},
		func() error { return f.write(GradesFile, spreadsheet.CSV(gradesTable(c))) },
		func() error { return f.updateAdjustments(c, o.Encoding) },
		func() error { return f.updateUnmatched(c, o.Encoding) },
		func() error { return f.writeClassPage(c, r) },
		func() error { return f.writeFeedback(c, r, o.Reveal) },
	}
	if r.Written || f.dir.Has(WrittenFile) {
		steps = append(steps, func() error { return f.write(WrittenFile, spreadsheet.CSV(written)) })
	}
	if r.Gradebook != nil {
		steps = append(steps, func() error { return f.write(r.Gradebook.File, r.Gradebook.Content) })
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return r, f.store(marksFile, marks.encode)
}

// makeWay sees that no report will replace anything of the instructor's.
func (f *Folder) makeWay(c *grade.Class, r *Report) (err error) {
	names := []string{GradesFile, WrittenFile, ClassFile, outbox.MailMerge, outbox.MoodleZip}
	if r.Gradebook != nil {
		names = append(names, r.Gradebook.File)
	}
	if f.marks.Format != 0 || f.HasWork() {
		others := []string{FeedbackFolder, outbox.ZipFolder, GradebookFile(roster.Canvas), GradebookFile(roster.Moodle)}
		if r.Moved, err = f.dir.Adopt(append(others, names...)...); err != nil {
			return err
		}
	}
	for i := range c.Results {
		names = append(names, feedbackPath(&c.Results[i]), outbox.ZipName(c.Results[i].Student))
	}
	if err = f.dir.Check(names...); errors.Is(err, outdir.ErrInTheWay) {
		return fmt.Errorf("%w\nMarks of your own go in %s", err, r.Adjustments)
	}
	return err
}

// fillGradebook puts the filled-in gradebook into the report, or else the reason why there is none.
func (f *Folder) fillGradebook(c *grade.Class, r *Report, o Options) (err error) {
	asked := o.Gradebook != nil || o.Column != ""
	switch {
	case !asked && !exists(o.Assignment, assign.GradebookFile):
	case r.KeySuspect && !o.Provisional:
		r.GradebookProblem = "most of the class is unexplained. If the key is right after all, pass --provisional"
	default:
		if r.Gradebook, r.Unlisted, err = f.gradebookFor(c, o); err != nil && asked {
			return err
		} else if err != nil {
			r.GradebookProblem = err.Error() // nobody asked for it, so the rest goes on
		}
	}
	if r.Gradebook != nil || r.GradebookProblem != "" || len(r.Changes) == 0 {
		return nil
	}
	for _, system := range []roster.System{roster.Canvas, roster.Moodle} {
		if name := GradebookFile(system); f.dir.Has(name) {
			r.GradebookProblem = f.dir.Path(name) + " has an earlier run's marks: pass --gradebook to fill it afresh"
		}
	}
	return nil
}

func (f *Folder) gradebookFor(c *grade.Class, o Options) (filled *Gradebook, unlisted []string, err error) {
	folder, _ := filepath.Abs(o.Assignment)
	marks := GradebookMarks{
		MaxScore: c.Key.MaxScore(), Column: o.Column, Titles: []string{c.Key.Title, filepath.Base(folder)},
		Stale: o.Gradebook == nil,
	}
	sheet := o.Gradebook
	if marks.Stale {
		marks.HandedOutBy = f.work.FirstRead
		if due := c.Due.Time(); c.Due.Known() && due.Before(marks.HandedOutBy) {
			marks.HandedOutBy = due
		}
		if sheet, err = roster.Open(filepath.Join(o.Assignment, assign.GradebookFile), roster.Options{}); err != nil {
			return nil, nil, err
		}
	}
	if marks.Scores, unlisted, err = c.Scores(sheet, o.Provisional); err != nil {
		return nil, nil, err
	}
	filled, err = FillGradebook(sheet, marks)
	return filled, unlisted, err
}

func (f *Folder) writeFeedback(c *grade.Class, r *Report, reveal bool) error {
	pages, err := newFeedback(c.Key, reveal)
	if err != nil {
		return err
	}
	batch := outbox.Batch{Dir: f.dir, Perm: private}
	err = outdir.ForEach(len(c.Results), func(i int) error {
		result := &c.Results[i]
		html, err := pages.render(result)
		if err == nil {
			err = f.write(feedbackPath(result), html)
		}
		if err != nil {
			return err
		}
		return batch.Pack(result.Student, outbox.File{Name: "feedback.html", Data: html})
	})
	if err != nil {
		return err
	}
	subject := c.Key.Language.Say("Your feedback: {title}", c.Key.Language.Translate(c.Key.Title))
	r.Moodle, err = batch.Address(c.Index.Students(), subject)
	return err
}

func feedbackPath(r *grade.Result) string { return FeedbackFolder + "/" + r.Folder() + ".html" }
