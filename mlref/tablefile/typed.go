package tablefile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	return t.frame(keptRows(t.Body()), required)
}

func (t *Table) frame(rows body, required []Column) (*frame.Frame, error) {
	sources, err := t.sources(required)
	if err != nil {
		return nil, err
	}
	if err := t.fill(sources, rows); err != nil {
		return nil, err
	}
	sources = slices.DeleteFunc(sources, func(s *source) bool {
		return s.unnamed && !slices.ContainsFunc(s.texts, filled)
	})
	columns, err := parallel.Map(len(sources), func(k int) (frame.Column, error) {
		s := sources[k]
		sources[k] = nil // The frame needs none of the cells' text.
		if s.required {
			return s.asRequired()
		}
		return s.inferred()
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

// sources finds the required columns, or else takes all.
func (t *Table) sources(required []Column) (sources []*source, err error) {
	header := t.Rows[t.Header]
	if len(required) == 0 {
		for j, name := range t.columnNames() {
			unnamed := !filled(header.Cells[j])
			sources = append(sources, &source{Column: Column{Name: name}, table: t, position: j, unnamed: unnamed})
		}
		return sources, nil
	}
	var lacking []string
	for _, column := range required {
		switch found := header.matching(column.Name); len(found) {
		case 0:
			lacking = append(lacking, column.Name)
		case 1:
			sources = append(sources, &source{Column: column, table: t, position: found[0], required: true})
		default:
			return nil, t.errorAt(header.Line, fmt.Errorf("columns %d and %d are both called %q",
				found[0]+1, found[1]+1, column.Name))
		}
	}
	if len(lacking) > 0 {
		return nil, t.errorAt(header.Line, fmt.Errorf("no column %s; the header has %s",
			listed(lacking), listed(t.Names())))
	}
	return sources, nil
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
