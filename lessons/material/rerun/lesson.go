package rerun

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/output"
	"github.com/coursecheck/coursecheck/mlref"
)

// The parameter that a sweep varies. At its default, the notebook keeps the seeds that it has.
const (
	seedParameter        = "every_seed"
	ownSeeds      uint32 = math.MaxUint32
)

// The results that stand for a statement's conclusion and for the winner of its search end in these.
const (
	holdsSuffix  = "-holds"
	winnerSuffix = "-winner"
)

// mostHeadlines is the most numbers that a statement may show for a sweep to follow each. More are a table of data.
const mostHeadlines = 30

// A survey is the run that tells a notebook's conclusions, results and figures.
type survey struct {
	*inquiry
	settings lessons.Settings
	timings  map[place]bool
	places   map[golden.Ref]string
}

// A place is a value's position among those that a statement shows.
type place struct {
	statement string
	position  int
}

func (n *Notebook) newLesson() *lessons.Lesson {
	l := &lessons.Lesson{Name: filepath.ToSlash(n.Path), Analyse: n.analyse, Notebook: n}
	l.Params = append(l.Params, lessons.RandomState(seedParameter, ownSeeds,
		"Takes the place of the notebook's own seeds."))
	for _, c := range n.cells {
		for _, name := range c.parameters() {
			l.Params = append(l.Params, lessons.Text(name, "A variable of the cell tagged parameters."))
		}
	}
	return l
}

var assignment = regexp.MustCompile(`(?m)^([\pL_][\pL\pN_]*)\s*(?::[^=\n]+)?=[^=]`)

// parameters lists the variables that the cell sets, if it is tagged as papermill wants.
func (c *cell) parameters() (names []string) {
	if slices.Contains(c.Tags, "parameters") {
		for _, match := range assignment.FindAllStringSubmatch(c.Source.String(), -1) {
			names = append(names, match[1])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// assignments returns the settings that belong to the cell.
func (c *cell) assignments(settings lessons.Settings) map[string]string {
	set := map[string]string{}
	for _, name := range c.parameters() {
		if text, _ := settings[name].(string); text != "" {
			set[name] = text
		}
	}
	return set
}

// Survey implements [lessons.Notebook].
func (n *Notebook) Survey(settings lessons.Settings) error {
	job := n.job(settings)
	job.Exact = true
	q, err := n.newInquiry(job, nil)
	if err != nil {
		return err
	}
	before := map[*output.Value]output.Kind{}
	for _, c := range q.checks {
		for i := range c.values {
			before[&c.values[i]] = c.values[i].Kind
		}
		c.expected, c.changes = nil, nil // so that the clock is tried for timings alone
	}
	if q.findTimings(); q.failure() != nil {
		return q.failure()
	}
	n.survey = &survey{inquiry: q, settings: settings, timings: map[place]bool{}, places: map[golden.Ref]string{}}
	n.Lesson.Conclusions, n.Lesson.Headlines = nil, nil
	for _, c := range q.checks {
		_, refs := c.results(func(*output.Value) bool { return false })
		for i, s := range c.statements {
			shown := c.shownBy(i)
			numbers := slices.DeleteFunc(slices.Clone(shown), func(v *output.Value) bool { return refs[v].Result == "" })
			for position, v := range shown {
				n.survey.timings[place{s.name, position}] = v.Kind != before[v]
			}
			for _, v := range numbers {
				n.survey.places[refs[v]] = fmt.Sprintf("cell %d: %s", c.Number, label(s, v))
				if len(numbers) <= mostHeadlines && !v.IsTruth() {
					n.Lesson.Headlines = append(n.Lesson.Headlines, refs[v].String())
				}
			}
			n.Lesson.Conclusions = append(n.Lesson.Conclusions, s.conclusions()...)
		}
	}
	if !slices.ContainsFunc(q.first.all(), func(s *statement) bool { return s.LiteralSeed || draws(s) }) {
		n.Lesson.Params = slices.DeleteFunc(n.Lesson.Params, func(p lessons.Parameter) bool {
			return p.Describe().Name == seedParameter
		})
	}
	return nil
}

// label names a number by the line that shows it, or by its code if that line has no words.
func label(s *statement, v *output.Value) string {
	if nameWord.MatchString(v.Context) && !strings.Contains(v.Context, "array(") && !strings.Contains(v.Context, "np.") {
		return shorten(around(v), mostQuoted)
	}
	return shorten(strings.Join(strings.Fields(s.Code), " "), mostQuoted)
}

// conclusions returns what the statement asserts, and that its search keeps the winner that it found.
func (s *statement) conclusions() (conclusions []lessons.Conclusion) {
	if s.Conclusion != "" {
		holds := func(v *lessons.Values) bool { return v.Bool(s.name + holdsSuffix) }
		conclusions = append(conclusions, lessons.Conclusion{
			Name: s.name, Statement: shorten(s.Conclusion, mostMessage), Holds: holds,
		})
	}
	if s.Winner != "" {
		statement := fmt.Sprintf("the search in cell %d picks %s", s.cell.Number, shorten(s.Winner, mostMessage))
		holds := func(v *lessons.Values) bool { return v.Text(s.name+winnerSuffix) == s.Winner }
		conclusions = append(conclusions, lessons.Conclusion{
			Name: s.name + winnerSuffix, Statement: statement, Holds: holds,
		})
	}
	return conclusions
}

// conclusions returns the assertions that held. One that did not is a finding.
func (e *execution) conclusions() (judged []lessons.JudgedConclusion) {
	for _, s := range e.all() {
		if s.Holds != nil && *s.Holds {
			judged = append(judged, lessons.JudgedConclusion{
				Name: s.name, Statement: shorten(s.Conclusion, mostMessage), Truth: lessons.True,
			})
		}
	}
	return judged
}

// analyse is the lesson's analysis. A cell that raises ends it, unless it raised in the surveyed run too.
func (n *Notebook) analyse(r *lessons.Run) {
	if n.survey == nil {
		lessons.Must(0, n.Survey(r.Settings()))
	}
	e, job := n.survey.first, n.job(r.Settings())
	if !reflect.DeepEqual(job, n.job(n.survey.settings)) {
		if job.Exact = true; job.Seed != nil && len(e.cells) > 0 {
			job.Entropy = *job.Seed // so that an unseeded draw varies too
			job.Cells = e.again(job.Conditions, mlref.Range(len(e.cells))).Cells
		}
		e = lessons.Must(n.execute(job))
	}
	for i, c := range e.cells {
		failed := slices.DeleteFunc(c.failed(), func(s *statement) bool { return s.Drawing || c.expects(s.Error) })
		if r.Step(fmt.Sprint("cell-", c.Number)); len(failed) > 0 && len(n.survey.first.cells[i].failed()) == 0 {
			r.Fail(errors.New(describeError(failed[0].Error)))
		}
	}
	if e.Stopped != "" {
		r.Step(fmt.Sprint("cell-", n.cells[len(e.cells)].Number))
		r.Fail(errors.New(e.Stopped))
	}
	r.RecordAll(n.survey.results(e))
}

// results returns what an execution showed, without its timings, and what it concluded.
func (s *survey) results(e *execution) (results golden.Results) {
	for _, c := range e.cells {
		timings := map[*output.Value]bool{}
		for i, statement := range c.statements {
			for position, v := range c.shownBy(i) {
				timings[v] = s.timings[place{statement.name, position}]
			}
		}
		shown, _ := c.results(func(v *output.Value) bool { return timings[v] })
		results = append(results, shown...)
		for _, statement := range c.statements {
			add := func(suffix string, value any) {
				results = append(results, golden.Result{
					Step: c.step(), Name: statement.name + suffix, Value: golden.ValueOf(value),
				})
			}
			if statement.Holds != nil {
				add(holdsSuffix, *statement.Holds)
			}
			if statement.Winner != "" {
				add(winnerSuffix, statement.Winner)
			}
		}
	}
	return results
}

// Figures implements [lessons.Notebook].
func (n *Notebook) Figures() (figures []lessons.Figure) {
	for _, c := range n.survey.checks {
		_, refs := c.results(func(*output.Value) bool { return false })
		for _, p := range output.Align(c.stored, c.values) {
			ref, tied := refs[p.Computed]
			if tied && p.Stored != nil && p.Stored.Kind == output.Number && !p.Stored.IsTruth() {
				section := fmt.Sprint("cell ", c.Number)
				figures = append(figures, lessons.Figure{
					Line: p.Stored.Line, Section: section, Text: p.Stored.Text, Ref: ref, Number: &p.Stored.Printed,
				})
			}
		}
	}
	return figures
}

// Describe implements [lessons.Notebook].
func (n *Notebook) Describe(ref golden.Ref) string { return n.survey.places[ref] }
