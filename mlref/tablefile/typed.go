package tablefile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// A Column is one that a table must have.
type Column struct {
	Name string // matched as by [Table.Find]
	Kind frame.Kind
	// AllowMissing accepts gaps in floats or text. Ints and bools have none.
	AllowMissing bool
}

// Frame gives the body's cells types, ignoring the spaces around them.
//
// With required columns, it returns just those, in that order and under those
// names, and any cell of the wrong kind is an error. Without, it returns every
// column with the type that pandas infers.
func (t *Table) Frame(required ...Column) (*frame.Frame, error) {
	body, names := t.Body(), t.columnNames()
	positions, err := t.locate(required, body)
	if err != nil {
		return nil, err
	}
	sources := t.scan(body, positions)
	columns, err := parallel.Map(len(sources), func(k int) (frame.Column, error) {
		source := sources[k]
		sources[k] = nil // the frame has its own copy of the numbers
		if len(required) > 0 {
			return source.as(required[k])
		}
		return source.inferred(names[source.position])
	})
	if err != nil {
		return nil, err
	}
	return frame.New(columns...), nil
}

// columnNames makes the header's names distinct as pandas does: "Unnamed: 3"
// for an empty one, and "a.1" for a second "a".
func (t *Table) columnNames() []string {
	names := t.Names()
	taken, repeats := map[string]bool{}, map[string]int{}
	for j, name := range names {
		if name == "" {
			names[j] = "Unnamed: " + strconv.Itoa(j)
		}
		taken[names[j]] = true
	}
	for j, name := range names {
		for repeats[name] > 0 && taken[names[j]] {
			names[j] = name + "." + strconv.Itoa(repeats[name])
			repeats[name]++
		}
		taken[names[j]], repeats[name] = true, max(repeats[name], 1)
	}
	return names
}

// locate finds the required columns, or else all that have a name or a value.
func (t *Table) locate(required []Column, body []Row) (positions []int, err error) {
	header := t.Rows[t.Header]
	if len(required) == 0 {
		return slices.DeleteFunc(mlref.Range(len(header.Cells)), func(j int) bool {
			return !filled(header.Cells[j]) && !slices.ContainsFunc(body, func(r Row) bool { return filled(r.Cells[j]) })
		}), nil
	}
	var lacking []string
	for _, column := range required {
		switch found := header.matching(column.Name); len(found) {
		case 0:
			lacking = append(lacking, column.Name)
		case 1:
			positions = append(positions, found[0])
		default:
			return nil, t.errorAt(header.Line, fmt.Errorf("columns %d and %d are both called %q",
				found[0]+1, found[1]+1, column.Name))
		}
	}
	if len(lacking) > 0 {
		return nil, t.errorAt(header.Line, fmt.Errorf("no column %s; the header has %s",
			listed(lacking), listed(t.Names())))
	}
	return positions, nil
}

func listed(names []string) string {
	const most = 30
	list := strings.Join(mlref.Map(names[:min(len(names), most)], excerpt), ", ")
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return list
}

func excerpt(cell string) string {
	const most = 40
	if runes := []rune(cell); len(runes) > most {
		cell = string(runes[:most]) + "…"
	}
	return strconv.Quote(cell)
}

// scan reads every column as numbers until a cell shows that it is not.
func (t *Table) scan(body []Row, positions []int) []*source {
	sources := mlref.Map(positions, func(j int) *source {
		return &source{table: t, body: body, position: j, numbers: make([]float64, len(body))}
	})
	parallel.Blocks(len(body), 256, func(from, to int) {
		for i := from; i < to; i++ {
			for _, s := range sources {
				if !s.hasText.Load() {
					s.scan(i)
				}
			}
		}
	})
	return sources
}

// A source is one column of a table's body, on its way to a type.
type source struct {
	table    *Table
	body     []Row
	position int
	numbers  []float64 // NaN where missing; incomplete if there is text

	hasText, hasFloats atomic.Bool // gaps count as floats
}

func (s *source) cell(i int) string { return strings.TrimSpace(s.body[i].Cells[s.position]) }

func (s *source) scan(i int) {
	v, integer, ok := s.table.numbers.parse(s.body[i].Cells[s.position])
	if !ok {
		if v = math.NaN(); !isMissing(s.cell(i)) {
			s.hasText.Store(true)
		}
	}
	if s.numbers[i] = v; !integer && !s.hasFloats.Load() {
		s.hasFloats.Store(true)
	}
}
