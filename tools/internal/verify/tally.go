package verify

import (
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/english"
)

// A Tally counts what was checked. A figure counts each time the text prints it, but an erratum counts once.
type Tally struct {
	Results     int `json:"results"`
	Differences int `json:"differences"`

	Holding      int `json:"figures_holding"`
	Wrong        int `json:"figures_wrong"` // includes errata that are no longer wrong
	Errata       int `json:"errata"`
	OverPrecise  int `json:"over_precise"`
	Unstable     int `json:"unstable"`
	Illustrative int `json:"illustrative"`

	Concluded  int `json:"conclusions_holding"`
	Planted    int `json:"conclusions_planted"`
	Refuted    int `json:"conclusions_refuted"`
	Unexpected int `json:"conclusions_failing"`

	DocumentsPassing int `json:"documents_passing"`
	DocumentsFailing int `json:"documents_failing"`

	Cells      map[lessons.Status]int `json:"cells,omitzero"`      // of notebooks
	Unreadable int                    `json:"unreadable,omitzero"` // notebooks

	checkedNothing bool
}

// Count adds up verdicts.
func Count(verdicts ...*lessons.Verdict) (t Tally) {
	t.checkedNothing = !slices.ContainsFunc(verdicts, func(v *lessons.Verdict) bool { return !v.CheckedNothing() })
	for _, v := range verdicts {
		switch {
		case v.Cells == nil && v.Outcome != nil:
			t.Results += len(v.Outcome.Results)
		case v.Outcome == nil && len(v.Findings) > 0:
			t.Unreadable++
		}
		for status, n := range v.Cells {
			if t.Cells == nil {
				t.Cells = map[lessons.Status]int{}
			}
			t.Cells[status] += n
		}
		t.Differences += len(v.Differences)
		t.Holding += len(v.FiguresWith(lessons.Holds))
		t.Wrong += len(v.FiguresWith(lessons.Wrong, lessons.NoLongerWrong))
		errata, _ := mlref.Unique(mlref.Map(v.FiguresWith(lessons.Erratum), lessons.JudgedFigure.String))
		t.Errata += len(errata)
		t.OverPrecise += len(v.FiguresWith(lessons.OverPrecise))
		t.Unstable += len(v.FiguresWith(lessons.Unstable))
		t.Illustrative += len(v.FiguresWith(lessons.Illustrative))
		for _, d := range v.Documents {
			if d.Fails() {
				t.DocumentsFailing++
			} else {
				t.DocumentsPassing++
			}
		}
		for _, c := range v.Conclusions {
			switch {
			case !c.AsExpected():
				t.Unexpected++
			case c.Refuted != "":
				t.Refuted++
			case c.Planted != "":
				t.Planted++
			default:
				t.Concluded++
			}
		}
	}
	return t
}

func (t Tally) String() string {
	var parts []string
	add := func(n int, singular, plural string) {
		if n > 0 {
			parts = append(parts, english.Count(n, singular, plural))
		}
	}
	if t.Differences == 0 {
		add(t.Results, "result matches", "results match")
	}
	add(t.Differences, "difference from the goldens", "differences from the goldens")
	add(t.Holding, "figure holds", "figures hold")
	add(t.Wrong, "figure fails", "figures fail")
	add(t.Errata, "erratum", "errata")
	add(t.OverPrecise, "over-precise", "over-precise")
	add(t.Unstable, "unstable figure", "unstable figures")
	add(t.Illustrative, "illustrative", "illustrative")
	add(t.Unreadable, "unreadable notebook", "unreadable notebooks")
	add(t.Cells[lessons.Holds], "cell holds", "cells hold")
	add(t.Cells[lessons.Error], "error", "errors")
	for _, status := range []lessons.Status{
		lessons.Stale, lessons.Unseeded, lessons.Unstable, lessons.Suspect, lessons.Unchecked,
	} {
		add(t.Cells[status], string(status), string(status))
	}
	add(t.Concluded, "conclusion holds", "conclusions hold")
	add(t.Planted, "planted conclusion", "planted conclusions")
	add(t.Refuted, "refuted", "refuted")
	add(t.Unexpected, "conclusion fails", "conclusions fail")
	add(t.DocumentsPassing, "document audited", "documents audited")
	add(t.DocumentsFailing, "document fails", "documents fail")
	if t.checkedNothing {
		parts = append(parts, "nothing was checked: save the notebook with its outputs, or accept goldens with update")
	}
	return strings.Join(parts, ", ")
}
