package preprocess

import (
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// Ordinal replaces each category with its position among its column's
// [Categories]. A missing value stays NaN if training had one, and is
// otherwise unknown.
type Ordinal struct {
	Categories map[string][]string // for any column, its labels in order; others are learned
	// UnknownValue encodes a category not seen in training, and must be no
	// category's position: new(-1.0). Nil makes such a category an error.
	UnknownValue *float64
}

// An OrdinalModel is a fitted [Ordinal].
type OrdinalModel struct {
	Categories   []Categories
	unknownValue *float64
}

// Fit learns the categories of every column.
func (o Ordinal) Fit(table *frame.Frame) (_ *OrdinalModel, err error) {
	defer check.Named("preprocess.Ordinal", &err)
	categories, err := learnCategories(table, o.Categories, o.UnknownValue != nil)
	if err != nil {
		return nil, err
	}
	if o.UnknownValue == nil {
		return &OrdinalModel{Categories: categories}, nil
	}
	value := *o.UnknownValue
	for _, c := range categories {
		if value >= 0 && value < float64(len(c.Labels)) && c.Labels[int(value)] != "" {
			return nil, fmt.Errorf("UnknownValue %v is among the codes of column %q", value, c.Column)
		}
	}
	return &OrdinalModel{categories, &value}, nil
}

// Transform encodes the fitted columns, which it finds by name.
func (m *OrdinalModel) Transform(table *frame.Frame) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.Ordinal", &err)
	columns, err := locateAll(table, m.Categories, m.unknownValue != nil)
	if err != nil {
		return nil, err
	}
	values := make([][]float64, len(columns))
	for j, column := range columns {
		values[j] = mlref.Map(column.places, func(place int) float64 {
			switch {
			case place == unknown && m.unknownValue != nil:
				return *m.unknownValue
			case place == unknown || m.Categories[j].Labels[place] == "":
				return math.NaN()
			}
			return float64(place)
		})
	}
	encoded := mlref.NewMatrix(table.Len(), len(columns), nil)
	for i := range table.Len() {
		row := encoded.Row(i)
		for j, column := range columns {
			row[j] = values[j][column.codes[i]+1]
		}
	}
	return encoded, nil
}
