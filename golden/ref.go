package golden

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A Ref names one value: a result, written test_f1, or a cell, written
// thresholds[0.5].f1.
type Ref struct {
	Result      string
	Row, Column string
}

// ParseRef reads what [Ref.String] writes.
func ParseRef(text string) (Ref, error) {
	name, cell, isCell := strings.Cut(text, "[")
	end := strings.LastIndex(cell, "].")
	switch {
	case isName(name) && !isCell:
		return Ref{Result: name}, nil
	case isName(name) && end >= 0 && end+2 < len(cell):
		return Ref{name, cell[:end], cell[end+2:]}, nil
	}
	return Ref{}, fmt.Errorf("%q is neither NAME nor NAME[ROW].COLUMN", text)
}

func (r Ref) String() string {
	text := r.Result
	if r.Row != "" {
		text += "[" + r.Row + "]"
	}
	if r.Column != "" {
		text += "." + r.Column
	}
	return text
}

// MarshalText makes a Ref a JSON string.
func (r Ref) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// Lookup returns the value that ref names, and the tolerance that it has.
func (rs Results) Lookup(ref Ref) (Value, Tolerance, error) {
	r, found := rs.Find(ref.Result)
	switch {
	case !found:
		return Value{}, Tolerance{}, fmt.Errorf("no result is named %s", ref.Result)
	case !r.IsTable() && ref.Column == "":
		return r.Value, r.ToleranceAt("", ""), nil
	case !r.IsTable():
		return Value{}, Tolerance{}, fmt.Errorf("%s is not a table", r.Name)
	case ref.Column == "":
		return Value{}, Tolerance{}, fmt.Errorf("%s is a table: write %[1]s[ROW].COLUMN", r.Name)
	}
	row, column := r.rowOf(ref.Row), slices.Index(r.Columns, ref.Column)
	if row < 0 {
		return Value{}, Tolerance{}, fmt.Errorf("%s has no row %s", r.Name, ref.Row)
	}
	if column < 0 {
		return Value{}, Tolerance{}, fmt.Errorf("%s has no column %s", r.Name, ref.Column)
	}
	return r.Rows[row][column], r.ToleranceAt(ref.Row, ref.Column), nil
}

// rowOf returns the index of the row with a key, or -1. Long tables are mostly numbered from 0, so it tries that first.
func (r Result) rowOf(key string) int {
	hasKey := func(row []Value) bool { return row[0].Key() == key }
	if i, err := strconv.Atoi(key); err == nil && 0 <= i && i < len(r.Rows) && hasKey(r.Rows[i]) {
		return i
	}
	return slices.IndexFunc(r.Rows, hasKey)
}

// All yields every value in order, row keys included.
func (rs Results) All() iter.Seq2[Ref, Value] {
	return func(yield func(Ref, Value) bool) {
		for _, r := range rs {
			if !r.IsTable() && !yield(Ref{Result: r.Name}, r.Value) {
				return
			}
			for _, row := range r.Rows {
				for j, cell := range row {
					if !yield(Ref{r.Name, row[0].Key(), r.Columns[j]}, cell) {
						return
					}
				}
			}
		}
	}
}
