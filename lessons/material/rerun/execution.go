package rerun

import (
	"fmt"
	"slices"
	"time"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/lessons/material/output"
)

// An execution is one run of a notebook, with its outputs read.
type execution struct {
	*kernel.Run
	job   kernel.Job
	cells []*executed // from the notebook's first, as far as the run went
}

// An executed is a cell in one execution.
type executed struct {
	*cell
	statements []*statement
	values     []output.Value // whose Source is a position among the statements
}

// A statement is a top-level statement in one execution.
type statement struct {
	kernel.Statement
	cell    *cell
	name    string       // of its result
	parents []*statement // the last to write each variable that it reads
}

// job returns a run of every cell at some settings.
func (n *Notebook) job(settings lessons.Settings) kernel.Job {
	job := kernel.Job{Notebook: n.Path, Course: n.folder, Cells: []kernel.Cell{}}
	if seed, varied := settings[seedParameter].(uint32); varied && seed != ownSeeds {
		job.Seed = &seed
	}
	for _, c := range n.cells {
		job.Cells = append(job.Cells, kernel.Cell{
			Number: c.Number, Code: c.Source.String(), Raises: c.mayRaise || c.storedError != "",
			LongTables: c.storesLongTable(), Set: c.assignments(settings),
		})
	}
	return job
}

func (n *Notebook) execute(job kernel.Job) (*execution, error) {
	if n.unusable != nil {
		return nil, fmt.Errorf("%s: %w", n.Path, n.unusable)
	}
	run, err := n.course.kernel.Run(n.course.ctx, job)
	if err != nil {
		return nil, err
	}
	e := &execution{Run: run, job: job}
	writers, names := map[string]*statement{}, namer{}
	for i, ran := range run.Cells {
		c := &executed{cell: n.cells[i]}
		var pieces []output.Piece
		for j, report := range ran.Statements {
			s := &statement{Statement: report, cell: c.cell, name: names.next(report.Code)}
			for _, variable := range s.Reads {
				if writer := writers[variable]; writer != nil {
					s.parents = append(s.parents, writer)
				}
			}
			for _, variable := range s.Writes {
				writers[variable] = s
			}
			c.statements = append(c.statements, s)
			pieces = append(pieces, s.pieces(j)...)
		}
		c.values = output.Read(pieces)
		e.cells = append(e.cells, c)
	}
	return e, nil
}

func (s *statement) pieces(source int) (pieces []output.Piece) {
	if len(s.Installs) > 0 || s.NotRun {
		return []output.Piece{{Printed: true, Unchecked: true, Source: source}, {Unchecked: true, Source: source}}
	}
	for _, o := range s.Outputs {
		pieces = append(pieces, output.Piece{
			Printed: o.Printed, Unchecked: o.Unchecked, Source: source, HTML: output.Unstored(o.HTML),
			Plain: richest(output.Unstored(o.Plain), output.Unstored(o.Markdown), output.Unstored(o.LaTeX)),
		})
	}
	if pieces != nil {
		pieces[0].Exact = s.Exact
	}
	return pieces
}

// A notebook that takes longer than this, which is several times what most do, is rerun before others begin. Its
// reruns wait for one another, so left to the end they would keep one core busy and the rest idle.
const longRun = time.Second

// again returns the execution's job under other conditions, for the sake of some of its cells. It ends with the
// last of those, and leaves out the slow statements that they do not depend on.
func (e *execution) again(conditions kernel.Conditions, wanted []int) kernel.Job {
	job := e.job
	job.Conditions, job.Record, job.Cells = conditions, nil, slices.Clone(job.Cells[:wanted[len(wanted)-1]+1])
	job.Urgent = e.Took > longRun
	needed := map[*statement]bool{}
	for i, c := range slices.Backward(e.cells[:len(job.Cells)]) {
		for j, s := range slices.Backward(c.statements) {
			sharesLine := j > 0 && c.statements[j-1].Line == s.Line ||
				j+1 < len(c.statements) && c.statements[j+1].Line == s.Line
			if needed[s] = needed[s] || s.Acts || sharesLine || slices.Contains(wanted, i) && s.tells(); needed[s] {
				for _, parent := range s.parents {
					needed[parent] = true
				}
			}
		}
	}
	leftOut := e.origins(func(s *statement) bool { return s.Slow && !needed[s] })
	for i := range job.Cells {
		for _, s := range e.cells[i].statements {
			if leftOut[s] != nil {
				job.Cells[i].LeaveOut = append(job.Cells[i].LeaveOut, s.Line)
			}
		}
	}
	return job
}

// tells reports whether the statement shows something that can be checked, or draws a conclusion.
func (s *statement) tells() bool {
	return s.Conclusion != "" || s.Winner != "" ||
		slices.ContainsFunc(s.Outputs, func(o kernel.Output) bool { return !o.Unchecked })
}

// all returns every statement, in order.
func (e *execution) all() (statements []*statement) {
	for _, c := range e.cells {
		statements = append(statements, c.statements...)
	}
	return statements
}

// origins maps each statement to the first that it depends on, itself included, of those that pass a test.
func (e *execution) origins(test func(*statement) bool) map[*statement]*statement {
	origins := map[*statement]*statement{}
	for _, s := range e.all() {
		if test(s) {
			origins[s] = s
		}
		for _, parent := range s.parents {
			if origin := origins[parent]; origin != nil && (origins[s] == nil || origin.before(origins[s])) {
				origins[s] = origin
			}
		}
	}
	return origins
}

func (s *statement) before(other *statement) bool {
	return s.cell.Number < other.cell.Number || s.cell == other.cell && s.Line < other.Line
}

// shows reports whether the cell shows a value that can be checked.
func (c *executed) shows() bool {
	return !c.ignored && slices.ContainsFunc(c.values, func(v output.Value) bool { return v.Checked() })
}

// origin returns the first origin of any statement of the cell that shows something, or nil.
func (c *executed) origin(origins map[*statement]*statement) (first *statement) {
	for _, s := range c.statements {
		if origin := origins[s]; origin != nil && s.tells() && (first == nil || origin.before(first)) {
			first = origin
		}
	}
	return first
}

// failed returns the statements that raised.
func (c *executed) failed() []*statement {
	return slices.DeleteFunc(slices.Clone(c.statements), func(s *statement) bool { return s.Error == nil })
}

// expects reports whether the notebook means the cell to raise an error.
func (c *cell) expects(raised *kernel.Error) bool { return c.mayRaise || raised.Name == c.storedError }
