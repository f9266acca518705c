package homework

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
	"github.com/coursecheck/coursecheck/mlref"
)

// secretKey is where a run finds the seed among what it is given. No setting or table can have this name.
const secretKey = "the seed"

// readSteps runs a job as Jupyter would, and returns the statements that an exercise may need. Those that install
// packages, assert something or fail to draw are left out.
func readSteps(ctx context.Context, n *rerun.Notebook, job kernel.Job) (steps []step, err error) {
	_, k := n.Job()
	job.WholeCode = true
	run, err := k.Run(ctx, job)
	if err != nil {
		return nil, err
	}
	for i, cell := range run.Cells {
		for _, s := range cell.Statements {
			isAssertion := strings.HasPrefix(s.Code, "assert ")
			if s.Error != nil && !s.Drawing && !job.Cells[i].Raises {
				return nil, fmt.Errorf("%s: %s", n.Place(cell.Number, s.Error.Line), rerun.DescribeError(s.Error))
			} else if s.Error == nil && !s.NotRun && len(s.Installs) == 0 && !isAssertion {
				steps = append(steps, step{s, cell.Number, n.Place(cell.Number, s.Line)})
			}
		}
	}
	if run.Stopped != "" {
		return nil, fmt.Errorf("%s: %s", n.Place(job.Cells[len(run.Cells)].Number, 1), run.Stopped)
	}
	return steps, nil
}

// edited returns a job with some edits made to its code.
func edited(job kernel.Job, edits []edit) kernel.Job {
	job.Cells = slices.Clone(job.Cells)
	for _, e := range edits {
		for pair := range slices.Chunk(e.Replace, 2) {
			for i := range job.Cells {
				job.Cells[i].Code = strings.ReplaceAll(job.Cells[i].Code, pair[0], pair[1])
			}
		}
	}
	return job
}

// checkReplacements refuses a replacement that would change nothing.
func (f *file) checkReplacements(job kernel.Job) error {
	for _, e := range slices.Concat(f.Mistakes, f.Alternatives) {
		for i := 0; i < len(e.Replace); i += 2 {
			old, cells := e.Replace[i], edited(job, []edit{{Replace: e.Replace[:i]}}).Cells
			matches := func(c kernel.Cell) bool { return strings.Contains(c.Code, old) }
			if old == "" || !slices.ContainsFunc(cells, matches) {
				return f.errorAt(e.key+".replace", "%q matches nothing in the code of %s", old, f.Notebook)
			}
		}
	}
	return nil
}

// A script is a notebook's statements, with the places where the tables are handed to the student.
type script struct {
	*file
	steps []step

	// For each table, the last step that writes it in the first cell that does, and the last step of that cell.
	written, finished map[string]int
	handedOver        int // the latest of written
}

func newScript(f *file, steps []step) (*script, error) {
	s := &script{file: f, steps: steps, written: map[string]int{}, finished: map[string]int{}}
	for _, table := range f.tables() {
		first := slices.IndexFunc(steps, func(s step) bool { return slices.Contains(s.Writes, f.Data[table]) })
		if first < 0 {
			return nil, f.errorAt("data."+table, "%s has no variable %s", f.Notebook, f.Data[table])
		}
		for i := first; i < len(steps) && steps[i].cell == steps[first].cell; i++ {
			if s.finished[table] = i; slices.Contains(steps[i].Writes, f.Data[table]) {
				s.written[table], s.handedOver = i, max(s.handedOver, i)
			}
		}
	}
	for key, names := range map[string][]string{"seed": {f.Seed}, "settings": f.Settings} {
		for _, name := range names {
			if name != "" && !slices.ContainsFunc(steps, func(s step) bool { return s.assigns(name) }) {
				return nil, f.errorAt(key, "%s has no line such as %s = 42", f.Notebook, name)
			}
		}
	}
	for i, q := range f.Questions {
		writes := func(s step) bool { return slices.Contains(s.Writes, q.Name) }
		if q.Kind != lessons.Written && !slices.ContainsFunc(steps, writes) {
			return nil, f.errorAt(fmt.Sprint("questions.", i, ".name"), "%s has no variable %s", f.Notebook, q.Name)
		}
	}
	return s, nil
}

// assignment returns a step of our own, at the place of one of the notebook's.
func assignment(at step, name, code string, reads ...string) step {
	at.Statement = kernel.Statement{Code: name + " = " + code, Writes: []string{name}, Reads: reads}
	return at
}

// takesGiven returns the code that gives a variable a value from outside, if there is one.
func takesGiven(name, key string) string { return fmt.Sprintf("__given__.get(%q, %s)", key, name) }

// weave returns the steps with ours among them: those that set the seed and the settings, and those that a function
// adds after each position. A seed that is a setting too is secret up to the hand-over, and public after it.
func (s *script) weave(after func(i int) []step) (woven []step, positions []int) {
	for i, own := range s.steps {
		added := []step{own}
		if own.assigns(s.Seed) && i <= s.handedOver {
			added = append(added, assignment(own, s.Seed, takesGiven(s.Seed, secretKey), s.Seed))
		}
		for _, name := range s.Settings {
			isPublic := name != s.Seed || i > s.handedOver
			if isPublic && own.assigns(name) || !isPublic && i == s.handedOver {
				added = append(added, assignment(own, name, takesGiven(name, name), name))
			}
		}
		for _, added := range append(added, after(i)...) {
			woven, positions = append(woven, added), append(positions, i)
		}
	}
	return woven, positions
}

// drawing returns two programs that give the text of each table: a lean one, and one that leaves nothing out.
func (s *script) drawing() (lean, whole *program) {
	var ask []string
	last := 0
	steps, positions := s.weave(func(i int) (added []step) {
		for _, table := range s.tables() {
			if name := s.Data[table]; s.finished[table] == i {
				added, last = append(added, assignment(s.steps[i], csvOf(name), name+".to_csv(index=False)", name)), i
			}
		}
		return added
	})
	for _, table := range s.tables() {
		ask = append(ask, csvOf(s.Data[table]))
	}
	return slice(steps, ask, func(i int) bool { return positions[i] <= last && steps[i].acts() }),
		slice(steps, ask, func(i int) bool { return positions[i] <= last })
}

func csvOf(variable string) string { return "__csv_of_" + variable }

// solving returns two programs that go on from the tables as a student reads them, and give the answers: a lean one,
// and one that leaves out only the making of the tables.
func (s *script) solving() (lean, whole *program) {
	steps, positions := s.weave(func(i int) (added []step) {
		for _, table := range s.tables() {
			if s.written[table] == i || s.finished[table] == i {
				code := fmt.Sprintf("__import__('pandas').read_csv(__import__('io').StringIO(__given__[%q]))", table)
				added = append(added, assignment(s.steps[i], s.Data[table], code))
			}
		}
		return added
	})
	// Students know nothing of the random numbers that were drawn for the tables, nor of a stream that the seed began.
	early := s.steps[:s.handedOver+1]
	feeds := needed(early, mlref.Map(s.tables(), func(table string) string { return s.Data[table] }), never)
	isSecret := func(i int) bool {
		at := positions[i]
		return at < len(early) && !imports.MatchString(steps[i].Code) &&
			(feeds[at] || slices.Contains(steps[i].Reads, s.Seed))
	}
	var ask []string
	for _, q := range s.Questions {
		if q.Kind != lessons.Written {
			ask = append(ask, q.Name)
		}
	}
	return slice(steps, ask, func(i int) bool { return !isSecret(i) && steps[i].acts() }),
		slice(steps, ask, func(i int) bool { return !isSecret(i) })
}
