// Package homework makes an exercise of an instructor's solution notebook and a short TOML file.
//
// The notebook is run once as Jupyter would run it, which tells what each statement reads and writes. Two programs
// are then cut from its statements: one draws a variant's tables, and the other goes on from those tables as a student
// reads them. They are the Draw and Solve of a [lessons.Exercise]. docs/notebook-exercises.md has the rules.
package homework

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
)

// A Homework is an exercise's file, with the Python that runs its notebook.
type Homework struct {
	*file
	ctx      context.Context
	course   *rerun.Course
	notebook *rerun.Notebook
	job      kernel.Job
	pool     *kernel.Pool

	script   *script
	drawing  *program
	programs sync.Map // a func() (*program, error) for each list of edits, by their names
	drawn    sync.Map // a checksum of the tables that each seed gave
}

// Open reads an exercise's file, and runs its notebook once. All runs end when ctx does. The caller must close it.
func Open(ctx context.Context, path string, options rerun.Options) (*Homework, error) {
	content, err := readText(path)
	if err != nil {
		return nil, err
	}
	h := &Homework{ctx: ctx}
	if h.file, err = parse(path, content); err != nil {
		return nil, err
	}
	if _, err := notebook.Open(h.beside(h.Notebook)); err != nil {
		return nil, h.errorAt("notebook", "%s: %w", h.Notebook, err)
	}
	if err := h.start(h.beside(h.Notebook), options); err != nil {
		return nil, err
	}
	if err = h.checkReplacements(h.job); err == nil {
		h.script, err = h.readScript(nil)
	}
	if err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func (h *Homework) start(path string, options rerun.Options) (err error) {
	if h.course, err = rerun.Open(h.ctx, []string{path}, options); err != nil {
		return err
	}
	if h.notebook = h.course.Notebooks[0]; h.notebook.Unusable() != nil {
		h.Close()
		return fmt.Errorf("%s: %w", path, h.notebook.Unusable())
	}
	job, k := h.notebook.Job()
	h.job, h.pool = job, k.NewPool(job)
	return nil
}

// Close ends the homework's Python.
func (h *Homework) Close() { h.course.Close() }

func (h *Homework) readScript(edits []edit) (*script, error) {
	steps, err := readSteps(h.ctx, h.notebook, edited(h.job, edits))
	if err != nil {
		return nil, err
	}
	return newScript(h.file, steps)
}

// sheet returns the text of the task sheet.
func (h *Homework) sheet() (string, error) {
	text, err := readText(h.beside(h.Task))
	task, _ := os.Stat(h.beside(h.Task))
	isTask := func(path string) bool { info, _ := os.Stat(path); return os.SameFile(task, info) }
	switch {
	case err != nil:
		return "", h.errorAt("task", "%w", err)
	case notebook.Resembles(text) || isTask(h.notebook.Path) || isTask(h.path):
		return "", h.errorAt("task", "students get the task sheet, so it must be a Markdown file of its own")
	case !utf8.Valid(text):
		return "", h.errorAt("task", "%s is not UTF-8 text", h.Task)
	}
	return string(text), nil
}

// name returns the exercise's name, which is its file's.
func (h *Homework) name() string {
	return strings.TrimSuffix(filepath.Base(h.path), filepath.Ext(h.path))
}

// follow runs some ways. What they raise is in their outcomes, and an error is a [lessons.ErrCannotSolve].
func (h *Homework) follow(given map[string]any, ways ...kernel.Way) ([]kernel.Outcome, error) {
	outcomes, err := h.pool.Follow(h.ctx, given, ways...)
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %w", lessons.ErrCannotSolve, h.notebook.Path, err)
	}
	return outcomes, nil
}

// run runs a program once under each of some conditions, and fails if it raises.
func (h *Homework) run(p *program, given map[string]any, conditions ...kernel.Conditions) ([][]golden.Value, error) {
	outcomes, err := h.follow(given, mlref.Map(conditions, p.way)...)
	for _, o := range outcomes {
		err = cmp.Or(err, h.raised(p, o))
	}
	return mlref.Map(outcomes, func(o kernel.Outcome) []golden.Value { return o.Values }), err
}

// raised returns the error of an outcome, if it has one, with its place.
func (h *Homework) raised(p *program, o kernel.Outcome) error {
	switch {
	case o.Error == nil:
		return nil
	case o.Step < len(p.steps):
		return fmt.Errorf("%s: %s", p.steps[o.Step].place, rerun.DescribeError(o.Error))
	}
	return fmt.Errorf("%s: %s", h.notebook.Path, o.Error.Message)
}

// pick returns the lean program if it gives what the whole one does. It may not, since a statement can change a
// variable without naming it.
func (h *Homework) pick(lean, whole *program, trials ...map[string]any) (*program, error) {
	for _, given := range trials {
		outcomes, err := h.follow(given, lean.way(kernel.Conditions{}), whole.way(kernel.Conditions{}))
		if err != nil {
			return nil, err
		}
		if outcomes[1].Error == nil && !slices.Equal(outcomes[0].Values, outcomes[1].Values) {
			return whole, nil
		}
	}
	return lean, nil
}

// solving returns the program that solves a variant with some edits made. The first call for those edits tries it
// on what it is given.
func (h *Homework) solving(edits []edit, trials ...map[string]any) (*program, error) {
	names := strings.Join(mlref.Map(edits, func(e edit) string { return e.Name }), " ")
	once, _ := h.programs.LoadOrStore(names, sync.OnceValues(func() (p *program, err error) {
		s := h.script
		if edits != nil {
			if s, err = h.readScript(edits); err != nil {
				return nil, err
			}
		}
		lean, whole := s.solving()
		return h.pick(lean, whole, trials...)
	}))
	return once.(func() (*program, error))()
}

// seeds returns what a variant is drawn from: its secret seed, and its settings. Each has ten digits, which lets us
// look for it in a table, and lies below 2³¹, which every library accepts.
func (h *Homework) seeds(seed uint64, randomState uint32) (given, settings map[string]any) {
	const least, most = 1_000_000_000, 2_000_000_000
	public, settings := rand.New(rand.NewPCG(uint64(randomState), 0)), map[string]any{}
	for _, name := range h.Settings {
		settings[name] = least + public.Uint32N(most-least)
	}
	given = maps.Clone(settings)
	given[secretKey] = least + seed%(most-least)
	return given, settings
}

// draw makes a variant. Its tables are drawn a second time when they are handed out, and must then be those that the
// key was made from.
func (h *Homework) draw(given, settings map[string]any) (lessons.Variant, error) {
	v := lessons.Variant{Tables: map[string]*frame.Frame{}, Settings: settings}
	values, err := h.run(h.drawing, given, kernel.Conditions{})
	if err != nil {
		return v, err
	}
	sum := checksum(values[0])
	if before, _ := h.drawn.LoadOrStore(fmt.Sprint(given), sum); before != sum {
		return v, fmt.Errorf("%w: %s draws other data from the same seed each time",
			lessons.ErrCannotSolve, h.notebook.Path)
	}
	for i, name := range h.tables() {
		text := values[0][i].Key()
		if given != nil && showsNumber(text, given[secretKey]) {
			return v, h.errorAt("data."+name, "%s would show students their secret seed", name)
		}
		if v.Tables[name], err = tableOf(text); err != nil {
			return v, h.errorAt("data."+name, "%s: %w", h.Data[name], err)
		}
	}
	return v, nil
}

// tableOf keeps each cell of a CSV file as the text that pandas wrote.
func tableOf(text string) (*frame.Frame, error) {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(rows) < 2 {
		return nil, cmp.Or(err, errors.New("the table is empty"))
	}
	var columns []frame.Column
	for j, name := range rows[0] {
		if slices.Index(rows[0], name) < j {
			return nil, fmt.Errorf("two columns are named %q", name)
		}
		columns = append(columns, frame.Texts(name, mlref.Map(rows[1:], func(row []string) string { return row[j] })))
	}
	return frame.New(columns...), nil
}

// givenTo returns what a student has: the settings, and the text of each file.
func givenTo(v lessons.Variant) map[string]any {
	given := map[string]any{}
	maps.Copy(given, v.Settings)
	for name, table := range v.Tables {
		var text strings.Builder
		table.WriteCSV(&text) // which a Builder cannot fail
		given[name] = text.String()
	}
	return given
}

func checksum(values []golden.Value) uint32 {
	sum := crc32.NewIEEE()
	for _, v := range values {
		io.WriteString(sum, v.Key())
	}
	return sum.Sum32()
}

// showsNumber reports whether a text holds a whole number, and not merely its digits inside a longer one.
func showsNumber(text string, number any) bool {
	digits := fmt.Sprint(number)
	return strings.Contains(text, digits) && regexp.MustCompile(`(^|[^\d.])`+digits+`(\D|$)`).MatchString(text)
}
