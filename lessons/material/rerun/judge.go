package rerun

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/output"
)

// A judge turns an inquiry into findings, and puts those with one cause under the first.
type judge struct {
	*inquiry
	findings []*lessons.Finding
	byCause  map[any]*lessons.Finding
	ofCell   map[*cell]*lessons.Finding // whether it is listed or follows another
	causeOf  map[*lessons.Finding]any

	broken, drawn, shaky, rounded map[*statement]*statement // the origins of each kind of trouble
	changedCalls                  map[*statement]string     // by the last bits
	failures                      map[*statement]*statement // the error that each statement raised or was lost to
}

func newJudge(q *inquiry) *judge {
	j := &judge{
		inquiry: q, byCause: map[any]*lessons.Finding{}, ofCell: map[*cell]*lessons.Finding{},
		causeOf: map[*lessons.Finding]any{}, failures: map[*statement]*statement{},
	}
	for _, c := range q.checks {
		var last *statement
		for _, s := range c.statements {
			if s.Error != nil && !c.expects(s.Error) {
				last = s
			}
			if s == last || s.NotRun {
				j.failures[s] = last
			}
		}
	}
	j.broken = q.first.origins(func(s *statement) bool { return j.failures[s] != nil })
	j.drawn, j.changedCalls, j.rounded = q.effectiveDraws(), q.callsChanged(q.lastBits), q.first.origins(rounds)
	j.shaky = q.first.origins(func(s *statement) bool { return s.Rounds && j.changedCalls[s] != "" })
	return j
}

// report lists a finding, or adds it to the earlier one that has the same cause. A nil cause is unknown.
func (j *judge) report(f *lessons.Finding, cause any) {
	f.File, j.causeOf[f] = j.Path, cause
	if first := j.byCause[cause]; first != nil && cause != nil {
		first.Later, first.Fails = append(first.Later, f), first.Fails || f.Fails
		return
	}
	j.byCause[cause], j.findings = f, append(j.findings, f)
}

func (j *judge) reportCell(c *cell, f *lessons.Finding, cause any) {
	f.Cell, j.ofCell[c] = c.Number, cmp.Or(j.ofCell[c], f)
	j.report(f, cause)
}

// cell judges one cell, and returns its status, or "" if it shows nothing.
func (j *judge) cell(c *check) lessons.Status {
	stopped := j.errors(c)
	switch {
	case stopped:
	case c.storedError != "" && len(c.failed()) == 0 && !c.ignored:
		message := fmt.Sprintf("the stored output is a %s, which the cell no longer raises", c.storedError)
		j.reportCell(c.cell, &lessons.Finding{
			Line: c.fileLine(1), Status: lessons.Stale, Fails: true, Message: message,
		}, nil)
	default:
		j.values(c)
	}
	switch {
	case j.ofCell[c.cell] != nil:
		return j.ofCell[c.cell].Status
	case c.shows() && c.expected != nil || len(c.failed()) > 0:
		return lessons.Holds
	case len(c.values)+len(c.Outputs) > 0:
		return lessons.Unchecked
	}
	return ""
}

// errors reports what the cell raised and skipped. It returns true if an error cut the cell short.
func (j *judge) errors(c *check) (stopped bool) {
	for _, s := range c.statements {
		for _, command := range s.Installs {
			message := fmt.Sprintf("%s installs packages, and was skipped", quote(command))
			j.report(&lessons.Finding{
				Line: c.fileLine(s.Line), Cell: c.Number, Status: lessons.Unchecked, Message: message,
			}, nil)
		}
		if s.Holds != nil && !*s.Holds && !c.mayRaise && c.storedError != "AssertionError" {
			f := &lessons.Finding{Line: c.fileLine(s.Line), Status: lessons.Error, Fails: true, Code: s.Code}
			f.Message = "AssertionError: the conclusion " + quote(s.Conclusion) + " is false"
			j.reportCell(c.cell, f, nil)
		}
		if j.failures[s] != s {
			continue
		}
		f := &lessons.Finding{Line: c.fileLine(s.Error.Line), Status: lessons.Error, Fails: true, Code: s.Code}
		f.Message = describeError(s.Error)
		if s.Error.Name == "ModuleNotFoundError" {
			f.Cause = "it is not installed for " + j.course.Python()
		}
		cause := j.errorCause(j.broken[s])
		if earlier := j.ofCell[c.cell]; earlier != nil && s.Drawing && j.causeOf[earlier] != nil {
			cause = j.causeOf[earlier] // it draws on a figure that was not made
		}
		j.reportCell(c.cell, f, cause)
		stopped = stopped || !s.Drawing && !strings.Contains(s.Error.Name, "Import") && f.Cause == ""
	}
	return stopped
}

// errorCause identifies the error behind a statement that failed or was not run. Equal errors have one cause.
func (j *judge) errorCause(s *statement) any {
	failure := j.failures[s]
	for j.failures[j.broken[failure]] != failure {
		failure = j.failures[j.broken[failure]]
	}
	return [2]string{failure.Error.Name, failure.Error.Message}
}

// values reports a cell whose values are not as expected, or not the same in every rerun.
func (j *judge) values(c *check) {
	if len(c.failed()) > 0 { // what the failed statement would have shown is no further finding
		c.changes = slices.DeleteFunc(c.changes, func(p output.Pair) bool { return p.Computed == nil })
	}
	roundings := slices.Concat(j.lastBits, j.ties)
	switch broken := c.origin(j.broken); {
	case broken != nil && c.differs():
		j.reportCell(c.cell, c.finding(lessons.Error, c.changes, nil), j.errorCause(broken))
	case c.moves(j.clock) || c.moves(j.entropy):
		j.unseeded(c)
	case c.restored != nil:
		f := c.finding(lessons.Stale, c.changes, nil)
		f.Cause = c.remedy()
		j.reportCell(c.cell, f, f.Cause)
	case c.moves(roundings) && c.explainedBy(roundings):
		j.unstable(c, roundings)
	case c.differs():
		f := c.finding(lessons.Stale, c.changes, nil)
		f.Cause = c.remedy()
		if pattern := output.Pattern(output.Align(c.expected, c.values)); pattern != "" {
			f.Cause = "these are only " + string(pattern)
		}
		j.reportCell(c.cell, f, nil)
	}
}

func (j *judge) unseeded(c *check) {
	reruns := j.entropy
	draw := c.origin(j.drawn)
	if all := j.first.all(); c.moves(j.clock) {
		reruns, draw = j.clock, nil
	} else if draw == nil {
		draw = all[slices.IndexFunc(all, draws)]
	}
	f := c.finding(lessons.Unseeded, c.changes, c.moved(reruns))
	if draw == nil {
		f.Cause = "the source of chance is neither NumPy's nor Python's random, so look for another library's seed"
	} else {
		f.Cause = fmt.Sprintf("%s in cell %d draws without a seed", draw.Drew, draw.cell.Number)
	}
	j.reportCell(c.cell, f, f.Cause)
}

var needsScaling = regexp.MustCompile(`Logistic|SV[CR]|SGD|MLP`)

func (j *judge) unstable(c *check, reruns []*execution) {
	f := c.finding(lessons.Unstable, c.changes, c.moved(reruns))
	origin := cmp.Or(c.origin(j.shaky), c.origin(j.rounded))
	switch {
	case c.moves(j.ties):
		f.Cause = "these are reordered rows: the order of ties in a sort differs between machines, " +
			"unless kind='stable' is passed"
	case origin != nil && j.changedCalls[origin] != "":
		call := j.changedCalls[origin]
		f.Cause = fmt.Sprintf("%s in cell %d moves with the last bits of its input, so machines will disagree",
			call, origin.cell.Number)
		if needsScaling.MatchString(call + origin.Code) {
			f.Cause += "; scaling the features often cures that"
		}
	default:
		f.Cause = "these digits are rounding noise, so machines will disagree; print fewer"
	}
	if f.Fails = !c.within(reruns); f.Fails {
		f.Message += ", and the printed value is far outside that"
	}
	j.reportCell(c.cell, f, f.Cause)
}
