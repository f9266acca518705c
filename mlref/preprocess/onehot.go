package preprocess

import (
	"cmp"
	"fmt"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// A Drop says which columns lose the feature of their first category.
type Drop int

// The choices of [OneHot].Drop.
const (
	DropNone Drop = iota
	DropFirst
	DropIfBinary // only in a column of two categories
)

// OneHot gives each category of each column a feature that is 1 in its rows
// and 0 elsewhere. A missing value is a category like any other.
//
// The features are dense, unless those of the training table would be both
// many and mostly zero.
type OneHot struct {
	Categories    map[string][]string // for any column, its labels in order; others are learned
	Drop          Drop
	IgnoreUnknown bool // encode a category not seen in training as zeros, and not as an error
}

// A OneHotModel is a fitted [OneHot].
type OneHotModel struct {
	Categories            []Categories
	dropped               []int // leading categories of each column
	width                 int
	ignoreUnknown, sparse bool
}

// Fit learns the categories of every column.
func (o OneHot) Fit(table *frame.Frame) (_ *OneHotModel, err error) {
	defer check.Named("preprocess.OneHot", &err)
	if o.Drop < DropNone || o.Drop > DropIfBinary {
		return nil, fmt.Errorf("unknown Drop %d", o.Drop)
	}
	categories, err := learnCategories(table, o.Categories, o.IgnoreUnknown)
	if err != nil {
		return nil, err
	}
	model := &OneHotModel{Categories: categories, dropped: make([]int, len(categories)), ignoreUnknown: o.IgnoreUnknown}
	for j, c := range categories {
		if o.Drop == DropFirst || o.Drop == DropIfBinary && len(c.Labels) == 2 {
			model.dropped[j] = 1
		}
		model.width += len(c.Labels) - model.dropped[j]
	}
	// Up to 8 MB, dense features are faster to learn from. The share is the
	// sparse_threshold of scikit-learn's ColumnTransformer.
	const manyCells, mostlyZero = 1 << 20, 0.3
	model.sparse = table.Len()*model.width > manyCells && float64(len(categories)) < mostlyZero*float64(model.width)
	return model, nil
}

// Names returns a name for each feature, such as "purpose_car".
func (m *OneHotModel) Names() []string {
	names := make([]string, 0, m.width)
	for j, c := range m.Categories {
		for _, label := range c.Labels[m.dropped[j]:] {
			names = append(names, c.Column+"_"+cmp.Or(label, "nan"))
		}
	}
	return names
}

// Transform encodes the fitted columns, which it finds by name.
func (m *OneHotModel) Transform(table *frame.Frame) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.OneHot", &err)
	columns, err := locateAll(table, m.Categories, m.ignoreUnknown)
	if err != nil {
		return nil, err
	}
	offset := 0
	for j, column := range columns {
		for i, place := range column.places {
			if column.places[i] = offset + place - m.dropped[j]; place < m.dropped[j] {
				column.places[i] = unknown
			}
		}
		offset += len(m.Categories[j].Labels) - m.dropped[j]
	}
	if m.sparse {
		return sparseOnes(table.Len(), m.width, columns), nil
	}
	data := make([]float64, table.Len()*m.width)
	for _, column := range columns {
		for i := range table.Len() {
			if feature := column.at(i); feature != unknown {
				data[i*m.width+feature] = 1
			}
		}
	}
	return mlref.NewMatrix(table.Len(), m.width, data), nil
}

func sparseOnes(rows, width int, columns []located) *mlref.Matrix {
	starts, features := make([]int, rows+1), make([]int32, 0, rows*len(columns))
	for i := range rows {
		for _, column := range columns {
			if feature := column.at(i); feature != unknown {
				features = append(features, int32(feature))
			}
		}
		starts[i+1] = len(features)
	}
	return mlref.NewSparse(width, &mlref.Sparse{Starts: starts, Columns: features, Values: ones(len(features))})
}
