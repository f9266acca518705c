package rerun

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/output"
)

// Verify implements [lessons.Notebook]. A notebook that cannot be read fails, and one in another language is
// skipped, so that neither stops the others.
func (n *Notebook) Verify() (v *lessons.Verdict, err error) {
	v = &lessons.Verdict{
		Lesson: n.Lesson.Name, OnDisk: true, Findings: []*lessons.Finding{}, Cells: map[lessons.Status]int{},
		Differences: []golden.Difference{}, Figures: []lessons.JudgedFigure{}, Conclusions: []lessons.JudgedConclusion{},
	}
	problem := n.unusable
	if problem == nil {
		if v.Goldens, problem = golden.Load(os.DirFS(n.GoldenFolder())); problem != nil {
			problem = fmt.Errorf("%s%c%w", n.GoldenFolder(), filepath.Separator, problem)
		}
	}
	if errors.Is(problem, ErrNotPython) {
		v.Skipped = problem.Error()
		return v, nil
	} else if problem != nil {
		v.Findings = append(v.Findings, &lessons.Finding{
			File: n.Path, Line: 1, Status: lessons.Error, Fails: true, Message: problem.Error(),
		})
		return v, nil
	}

	job := n.job(nil)
	opinion := newSecondOpinion(n)
	job.Exact, job.Record = true, opinion.record
	q, err := n.newInquiry(job, v.Goldens)
	if err == nil {
		err = q.investigate()
	}
	departures := opinion.finish()
	if err != nil {
		return nil, err
	}

	j := newJudge(q)
	for _, c := range q.checks {
		v.Cells[j.cell(c)]++
	}
	quoting, err := j.prose()
	if err != nil {
		return nil, err
	}
	for _, status := range quoting {
		v.Cells[status]++
	}
	j.unfinished(v)
	delete(v.Cells, "")

	v.Findings, v.Reference = slices.Concat(v.Findings, j.findings, departures), opinion.Reference
	slices.SortStableFunc(v.Findings, func(a, b *lessons.Finding) int { return cmp.Compare(a.Cell, b.Cell) })
	v.Conclusions = append(v.Conclusions, q.first.conclusions()...)
	v.Outcome = &lessons.Outcome{Lesson: v.Lesson, Versions: q.first.Versions, Results: j.reliable(v.Goldens)}
	return v, nil
}

// unfinished reports the cell that stopped the run, or else the goldens that belong to no cell.
func (j *judge) unfinished(v *lessons.Verdict) {
	if rest := j.cells[len(j.checks):]; len(rest) > 0 {
		f := &lessons.Finding{Line: rest[0].fileLine(1), Status: lessons.Error, Fails: true, Message: j.first.Stopped}
		if f.Code = rest[0].Source.String(); len(rest) > 1 {
			f.Cause = "the cells after it were not run"
		}
		j.reportCell(rest[0], f, nil)
		v.Cells[lessons.Error]++
		v.Cells[lessons.Unchecked] += len(rest) - 1
		return
	}
	for _, file := range v.Goldens {
		if !slices.ContainsFunc(j.checks, func(c *check) bool { return c.step() == file.Step }) {
			message := fmt.Sprintf("no cell gives the golden %s any more; if that is meant, run update", file.Name())
			j.report(&lessons.Finding{Line: 1, Status: lessons.Stale, Fails: true, Message: message}, nil)
		}
	}
}

// reliable returns the results that a golden may hold. It has none of an unseeded cell, and no value that is a
// timing or unstable. A cell that is broken or was not reached keeps the golden that it has.
func (j *judge) reliable(accepted golden.Files) (results golden.Results) {
	for _, c := range j.checks {
		exact := &check{executed: j.first.cells[c.position].exactly(), position: c.position, golden: true}
		stopped := slices.ContainsFunc(c.statements, func(s *statement) bool { return j.failures[s] != nil && s.NotRun })
		f := j.ofCell[c.cell]
		if stopped || c.origin(j.broken) != nil || f != nil && f.Status == lessons.Error && !c.shows() {
			results = append(results, accepted.Results().InStep(c.step())...)
		} else if f == nil || f.Status != lessons.Unseeded {
			moved := exact.moved(slices.Concat(j.entropy, j.lastBits, j.ties, j.clock))
			own, _ := exact.results(func(v *output.Value) bool { return moved[v] != nil })
			results = append(results, own...)
		}
	}
	for _, file := range accepted {
		if j.first.Stopped != "" && !slices.Contains(results.Steps(), file.Step) {
			results = append(results, file.Results...)
		}
	}
	return results
}

var repeatedWork = regexp.MustCompile(`SearchCV|cross_val|_curve\(|LeaveOneOut|(?m)^for `)

// Effort implements [lessons.Notebook]. It counts the searches, cross-validations and loops.
func (n *Notebook) Effort() (count int) {
	for _, c := range n.cells {
		count += len(repeatedWork.FindAllString(c.Source.String(), -1))
	}
	return count
}
