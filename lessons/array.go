package lessons

import (
	"reflect"
	"strconv"

	"github.com/coursecheck/coursecheck/golden"
)

// The columns of the tables that hold arrays. twinlib.py uses the same.
const (
	indexColumn = "index"
	valueColumn = "value"
)

// A matrix is an mlref.Matrix, or one of gonum's.
type matrix interface {
	Dims() (rows, columns int)
	At(i, j int) float64
}

// ResultOf returns the unnamed result that [Run.Record] makes of a value.
func ResultOf(value any) golden.Result {
	if m, ok := value.(matrix); ok {
		rows, columns := m.Dims()
		return arrayTable(rows, numberedColumns(columns), func(i, j int) any { return m.At(i, j) })
	}
	list := reflect.ValueOf(value)
	switch {
	case !isList(list):
		return golden.Result{Value: golden.ValueOf(value)}
	case list.Len() == 0 || !isList(list.Index(0)):
		return arrayTable(list.Len(), []string{valueColumn}, func(i, _ int) any { return list.Index(i).Interface() })
	}
	columns := list.Index(0).Len()
	for i := range list.Len() {
		if list.Index(i).Len() != columns {
			panic("cannot record rows of different lengths as a matrix")
		}
	}
	return arrayTable(list.Len(), numberedColumns(columns), func(i, j int) any {
		return list.Index(i).Index(j).Interface()
	})
}

func isList(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

func numberedColumns(count int) (names []string) {
	for j := range count {
		names = append(names, strconv.Itoa(j))
	}
	return names
}

func arrayTable(rows int, columns []string, at func(i, j int) any) golden.Result {
	table := golden.Result{Columns: append([]string{indexColumn}, columns...)}
	for i := range rows {
		row := []golden.Value{golden.ValueOf(i)}
		for j := range columns {
			row = append(row, golden.ValueOf(at(i, j)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
