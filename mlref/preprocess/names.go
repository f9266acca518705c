package preprocess

import (
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
)

// These methods, and those of one-hot and polynomial models, are what
// compose.FeatureNames follows through a pipeline.

// Names returns the kept inputs, and then a name for each indicator.
func (m *ImputerModel) Names(inputs ...string) []string {
	names := mlref.Filter(inputs, mlref.Not(mlref.Map(m.Statistics, math.IsNaN)))
	for _, j := range m.Indicated {
		names = append(names, "missingindicator_"+inputs[j])
	}
	return names
}

// Names returns the inputs: scaling keeps every column in its place.
func (*StandardScalerModel) Names(inputs ...string) []string { return slices.Clone(inputs) }

// Names returns the inputs: scaling keeps every column in its place.
func (*MinMaxScalerModel) Names(inputs ...string) []string { return slices.Clone(inputs) }

// Names returns the inputs: scaling keeps every column in its place.
func (*RobustScalerModel) Names(inputs ...string) []string { return slices.Clone(inputs) }

// Names returns the inputs: scaling keeps every column in its place.
func (*MaxAbsScalerModel) Names(inputs ...string) []string { return slices.Clone(inputs) }

// Names returns the inputs: every column stays in its place.
func (*RowModel) Names(inputs ...string) []string { return slices.Clone(inputs) }

// Names returns the inputs: the function keeps every column in its place.
func (*FunctionTransformerModel) Names(inputs ...string) []string { return slices.Clone(inputs) }

// Names returns the kept inputs.
func (s *Selection) Names(inputs ...string) []string { return mlref.Take(inputs, s.Kept) }

// Names returns the kept columns.
func (m *CategoryImputerModel) Names() []string { return mlref.Map(m.Fills, frame.Column.Name) }

// Names returns the encoded columns.
func (m *OrdinalModel) Names() []string { return columnNames(m.Categories) }
