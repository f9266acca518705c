package lessons

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
)

// A Run is one execution of an analysis: it holds the settings, and takes the
// results in order. It is not safe for concurrent use.
type Run struct {
	settings Settings
	way
	step    string
	results golden.Results
	plots   []func() Plot
	varied  bool // it is inside lastbits.Vary
}

// firstStep is the step of the results that are recorded before any call of [Run.Step].
const firstStep = "main"

// Step starts a section of the analysis. Its results share one golden file,
// and a failure names the first step that moved.
func (r *Run) Step(name string) { r.step = name }

// Record records a number, a bool or a label. NaN is recorded as undefined.
//
// A slice or an array of them becomes a table whose cells are NAME[0].value, NAME[1].value and so on. A matrix, or a
// slice of slices, becomes one whose cells are NAME[ROW].COLUMN, both counted from 0.
func (r *Run) Record(name string, value any, looser ...golden.Tolerance) {
	result := ResultOf(value)
	result.Step, result.Name, result.Tolerances = r.step, name, looser
	r.results = append(r.results, result)
}

// RecordAll records results that another program has computed, each in its own step.
func (r *Run) RecordAll(results golden.Results) { r.results = append(r.results, results...) }

// Settings returns the value of every parameter.
func (r *Run) Settings() Settings { return r.settings }

// Table starts a table, whose first column holds a unique key for each row.
func (r *Run) Table(name string, columns ...string) Table {
	r.results = append(r.results, golden.Result{Step: r.step, Name: name, Columns: append([]string{}, columns...)})
	return Table{r, len(r.results) - 1}
}

// A Table is a result that grows a row at a time, even across steps.
type Table struct {
	run   *Run
	index int
}

// Add appends a row.
func (t Table) Add(cells ...any) Table {
	row := make([]golden.Value, len(cells))
	for j, cell := range cells {
		row[j] = golden.ValueOf(cell)
	}
	result := &t.run.results[t.index]
	result.Rows = append(result.Rows, row)
	return t
}

// Loosen widens the tolerance of the table, or of the row or column named.
func (t Table) Loosen(tolerance golden.Tolerance) Table {
	result := &t.run.results[t.index]
	result.Tolerances = append(result.Tolerances, tolerance)
	return t
}

type failure struct{ error }

// Fail ends the run with an error.
func (r *Run) Fail(err error) { panic(failure{err}) }

// Must returns value, or ends the run in progress with err. It keeps error
// checks out of an analysis, as in Must(model.Fit(x, y)).
func Must[T any](value T, err error) T {
	if err != nil {
		panic(failure{err})
	}
	return value
}

// execute turns whatever stops an analysis into an error, so that one bad seed
// cannot end a sweep.
func (r *Run) execute(name string, analyse func(*Run)) (err error) {
	r.step = firstStep
	defer func() {
		switch cause := recover().(type) {
		case nil:
			return
		case failure:
			err = cause.error
		case runtime.Error:
			err = fmt.Errorf("%w\n%s", cause, debug.Stack())
		default:
			err = fmt.Errorf("%v", cause)
		}
		err = fmt.Errorf("%s, step %s: %w", name, r.step, err)
	}()
	if r.varied {
		analyse(r)
	} else {
		lastbits.Exact(func() { analyse(r) })
	}
	if len(r.results) == 0 {
		r.Fail(errors.New("the analysis recorded no result"))
	}
	if err := r.results.Validate(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
