package preprocess

import (
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// CategoryImputer fills the gaps in each column of a table with its most
// frequent value, the smallest of equals, as SimpleImputer does with
// strategy="most_frequent". A column with no value in training is dropped.
type CategoryImputer struct {
	FillValue string // if set, fill with this label instead; only text may then have gaps
}

// A CategoryImputerModel is a fitted [CategoryImputer].
type CategoryImputerModel struct {
	Fills []frame.Column // for each column that is kept, its name and one value
}

// Fit learns each column's fill.
func (ci CategoryImputer) Fit(table *frame.Frame) (_ *CategoryImputerModel, err error) {
	defer check.Named("preprocess.CategoryImputer", &err)
	if err := checkTable(table); err != nil {
		return nil, err
	}
	model := &CategoryImputerModel{}
	for _, column := range table.Columns() {
		values := code(column)
		missing, counts := values.counts()
		switch {
		case missing == table.Len():
		case ci.FillValue != "":
			model.Fills = append(model.Fills, frame.Texts(column.Name(), []string{ci.FillValue}))
		default:
			row := slices.Index(values.codes, int32(stats.ArgMax(counts)))
			model.Fills = append(model.Fills, column.Take([]int{row}))
		}
	}
	return model, nil
}

// Transform returns the kept columns, which it finds by name, without gaps.
func (m *CategoryImputerModel) Transform(table *frame.Frame) (_ *frame.Frame, err error) {
	defer check.Named("preprocess.CategoryImputer", &err)
	names := m.Names()
	if err := checkTable(table, names...); err != nil {
		return nil, err
	}
	columns := mlref.Map(names, table.Column)
	for j, fill := range m.Fills {
		column := columns[j]
		switch gaps := mlref.Count(column.Missing(), true); {
		case gaps == 0:
		case gaps == column.Len(): // A column of nothing but gaps may have been read as any kind.
			columns[j] = fill.Take(make([]int, gaps))
		case (column.Kind() == frame.Text) != (fill.Kind() == frame.Text):
			return nil, fmt.Errorf("column %q holds %v, but its fill is %v", column.Name(), column.Kind(), fill.Kind())
		case column.Kind() == frame.Text:
			columns[j] = frame.New(column).FillTexts(fill.Texts()[0]).Column(column.Name())
		default:
			columns[j] = frame.New(column).FillFloats(fill.Floats()[0]).Column(column.Name())
		}
	}
	return frame.New(columns...), nil
}
