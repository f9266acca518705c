package drift

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
)

// OfNotebooks runs the same notebooks under several Pythons, a course for each, and holds every one to the
// first. It returns an environment for each course, and calls done after each notebook.
func OfNotebooks(ctx context.Context, courses []*rerun.Course, set []string, done func()) ([]*Environment, error) {
	count := len(courses[0].Notebooks)
	results := make([]golden.Results, len(courses)*count)
	failures := make([]error, len(results))
	err := parallel.For(ctx, len(results), func(_ context.Context, i int) error {
		defer done()
		n := courses[i/count].Notebooks[i%count]
		settings, err := n.Lesson.Set(set...)
		if n.Unusable() != nil || err != nil {
			return err
		}
		if err := n.Survey(settings); err != nil {
			return err
		}
		if outcome, err := n.Lesson.Run(settings); err == nil {
			results[i] = outcome.Results
		} else {
			failures[i] = err
		}
		return nil
	})
	if err != nil {
		return nil, err
	}

	var environments []*Environment
	for k, course := range courses {
		e := &Environment{Name: course.Python(), Versions: map[string]string{}}
		for i, n := range course.Notebooks {
			base := courses[0].Notebooks[i]
			if n.Unusable() != nil || failures[i] != nil {
				skipped := fmt.Sprint(cmp.Or(n.Unusable(), failures[i]))
				e.Findings = append(e.Findings, &Finding{Lesson: n.Lesson.Name, Skipped: skipped})
				continue
			}
			maps.Copy(e.Versions, n.Versions())
			subject := Subject{name: n.Lesson.Name, lesson: base.Lesson, accepted: results[i]}
			if set == nil {
				subject.figures = storedFigures(base, results[i])
			}
			f := subject.compare(results[k*count+i])
			f.Breaks = slices.DeleteFunc(n.Errors(), func(e string) bool { return slices.Contains(base.Errors(), e) })
			if failure := failures[k*count+i]; failure != nil {
				f.Breaks = append(f.Breaks, failure.Error())
			}
			if f.Moved() {
				f.FirstCall = rerun.FirstChangedCall(base, n)
			}
			e.Findings = append(e.Findings, f)
		}
		environments = append(environments, e)
	}
	return environments, nil
}

// storedFigures returns a notebook's stored numbers, with those that are stale already marked as errata.
func storedFigures(n *rerun.Notebook, results golden.Results) []lessons.Figure {
	figures := n.Figures()
	for i, judged := range lessons.JudgeFigures(figures, results) {
		if judged.Status == lessons.Wrong {
			figures[i].Erratum = "it is stale under the first Python"
		}
	}
	return figures
}
