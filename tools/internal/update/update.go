// Package update proposes changes to golden files and, once a person accepts
// one, makes it. Nothing else writes a golden.
package update

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/verify"
)

// An Action is what accepting a change does to its file.
type Action string

// The actions.
const (
	Create  Action = "create"
	Rewrite Action = "rewrite"
	Remove  Action = "remove"
)

// A Change is a proposal for one golden file, with what it would break.
type Change struct {
	Path        string              `json:"path"` // from the top of the checkout, or beside a notebook
	Action      Action              `json:"action"`
	Differences []golden.Difference `json:"differences"`

	BrokenFigures     []lessons.JudgedFigure     `json:"broken_figures,omitempty"`
	BrokenConclusions []lessons.JudgedConclusion `json:"broken_conclusions,omitempty"`

	Accepted bool `json:"accepted"`

	file   golden.File
	target string // the file's path from the working folder
}

// Propose reruns the lessons, calling done after each, and lists the files that would have to change. If they are
// the whole course, that includes the goldens of no lesson. The obstacles keep cells of notebooks from having goldens.
func Propose(checkout lessons.Checkout, course []*lessons.Lesson, wholeCourse bool, done func()) (
	changes []*Change, obstacles []*lessons.Finding, err error,
) {
	for _, l := range course {
		if l.Notebook == nil && !checkout.Holds(l) {
			return nil, nil, fmt.Errorf("lesson %[1]s has no folder lessons/%[1]s in this checkout", l.Name)
		}
	}
	verdicts, err := verify.Each(course, checkout.Verify, done)
	if _, damaged := errors.AsType[*golden.Damage](err); damaged {
		return nil, nil, fmt.Errorf("%w; restore the file, or delete it to have it written afresh", err)
	} else if err != nil {
		return nil, nil, err
	}
	changes = []*Change{}
	for _, l := range course {
		for _, of := range l.AllCases() {
			v := verdicts[0]
			if verdicts = verdicts[1:]; v.Outcome != nil {
				changes = append(changes, propose(checkout, l, of, v)...)
			}
			obstacles = append(obstacles, slices.DeleteFunc(v.Findings, func(f *lessons.Finding) bool {
				return f.Status != lessons.Error && f.Status != lessons.Unseeded
			})...)
		}
	}
	if !wholeCourse {
		return changes, obstacles, nil
	}
	orphans, err := checkout.Orphans(course)
	for _, orphan := range orphans {
		changes = append(changes, &Change{Path: orphan, Action: Remove, target: checkout.Path(orphan)})
	}
	return changes, obstacles, err
}

func propose(checkout lessons.Checkout, l *lessons.Lesson, of lessons.Case, v *lessons.Verdict) (changes []*Change) {
	accepted := v.Goldens.Results()
	known := slices.Concat(v.Outcome.Results, accepted)
	for _, proposal := range v.Goldens.Propose(v.Outcome.Results) {
		file := proposal.File
		change := &Change{Action: Rewrite, Differences: proposal.Differences, file: file}
		if change.Path = path.Join(l.GoldenFolder(of), file.Name()); l.Notebook != nil {
			change.target = change.Path
		} else {
			change.target = checkout.Path(change.Path)
		}
		if len(file.Results) == 0 {
			change.Action = Remove
		} else if len(accepted.InStep(file.Step)) == 0 {
			change.Action = Create
		}
		for _, figure := range v.Figures {
			if result, _ := known.Find(figure.Ref.Result); figure.Status.Fails() && result.Step == file.Step {
				change.BrokenFigures = append(change.BrokenFigures, figure)
			}
		}
		changes = append(changes, change)
	}

	// A conclusion may read several steps, so it is shown with the first file that changes.
	if len(changes) > 0 {
		changes[0].BrokenConclusions = slices.DeleteFunc(slices.Clone(v.Conclusions), lessons.JudgedConclusion.AsExpected)
	}
	return changes
}

// String shows the change for review.
func (c *Change) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s %s\n", c.Action, c.Path)
	for _, d := range c.Differences {
		if result, found := c.file.Results.Find(d.At.Result); found && d.Change == golden.ExtraResult {
			for line := range strings.Lines(golden.Results{result}.String()) {
				fmt.Fprintf(&text, "  + %s", line)
			}
			continue
		}
		fmt.Fprintf(&text, "  %s\n", d)
	}
	for _, figure := range c.BrokenFigures {
		fmt.Fprintf(&text, "  breaks %s:%d: %s\n", cmp.Or(figure.File, lessons.FiguresFile), figure.Line, figure)
	}
	for _, conclusion := range c.BrokenConclusions {
		fmt.Fprintf(&text, "  the lesson's changes break conclusion %s: %s\n", conclusion.Name, conclusion)
	}
	return text.String()
}

// Accept makes the change, and keeps the reason in the file.
func (c *Change) Accept(reason string) (err error) {
	if c.Action == Remove {
		err = os.Remove(c.target)
	} else {
		c.file.Reason = reason
		err = atomicfile.Write(c.target, c.file.Text(), 0o666)
	}
	c.Accepted = err == nil
	return err
}
