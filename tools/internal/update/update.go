// Package update proposes changes to golden files and, once a person accepts
// one, makes it. Nothing else writes a golden.
package update

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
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
	Path        string              `json:"path"` // from the top of the checkout
	Action      Action              `json:"action"`
	Differences []golden.Difference `json:"differences"`

	BrokenFigures     []lessons.JudgedFigure     `json:"broken_figures,omitempty"`
	BrokenConclusions []lessons.JudgedConclusion `json:"broken_conclusions,omitempty"`

	Accepted bool `json:"accepted"`

	file golden.File
}

// Propose reruns the lessons and lists the files that would have to change. If
// they are the whole course, that includes the goldens of no lesson.
func Propose(checkout lessons.Checkout, course []*lessons.Lesson, wholeCourse bool) ([]*Change, error) {
	changes := []*Change{}
	for _, l := range course {
		if !checkout.Holds(l) {
			return nil, fmt.Errorf("lesson %[1]s has no folder lessons/%[1]s in this checkout", l.Name)
		}
		for _, of := range l.AllCases() {
			verdict, err := checkout.Verify(l, of)
			if _, damaged := errors.AsType[*golden.Damage](err); damaged {
				return nil, fmt.Errorf("%w; restore the file, or delete it to have it written afresh", err)
			} else if err != nil {
				return nil, err
			}
			if verdict.Skipped == "" {
				changes = append(changes, propose(l, of, verdict)...)
			}
		}
	}
	if !wholeCourse {
		return changes, nil
	}
	orphans, err := checkout.Orphans(course)
	for _, orphan := range orphans {
		changes = append(changes, &Change{Path: orphan, Action: Remove})
	}
	return changes, err
}

func propose(l *lessons.Lesson, of lessons.Case, v *lessons.Verdict) (changes []*Change) {
	accepted := v.Goldens.Results()
	known := slices.Concat(v.Outcome.Results, accepted)
	for _, proposal := range v.Goldens.Propose(v.Outcome.Results) {
		file := proposal.File
		change := &Change{
			Path: path.Join(l.GoldenFolder(of), file.Name()), Action: Rewrite, Differences: proposal.Differences, file: file,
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
		fmt.Fprintf(&text, "  breaks %s:%d: %s\n", lessons.FiguresFile, figure.Line, figure)
	}
	for _, conclusion := range c.BrokenConclusions {
		fmt.Fprintf(&text, "  the lesson's changes break conclusion %s: %s\n", conclusion.Name, conclusion)
	}
	return text.String()
}

// Accept makes the change, and keeps the reason in the file.
func (c *Change) Accept(checkout lessons.Checkout, reason string) (err error) {
	if c.Action == Remove {
		err = os.Remove(checkout.Path(c.Path))
	} else {
		c.file.Reason = reason
		err = atomicfile.Write(checkout.Path(c.Path), c.file.Text(), 0o666)
	}
	c.Accepted = err == nil
	return err
}
