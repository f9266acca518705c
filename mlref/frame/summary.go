package frame

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Labels names the column that holds what pandas would put in the index. It
// is empty, as an index's header is in a CSV file.
const Labels = ""

// Count returns how many values are not missing.
func (c Column) Count() int { return mlref.Count(c.Missing(), false) }

// Sum adds the values that are not missing. Like pandas, it adds a zero for
// each of the others, which affects the last bit.
func (c Column) Sum() float64 { return stats.NaNSum(c.numbers()) }

// Mean averages the values that are not missing.
func (c Column) Mean() float64 { return stats.NaNMean(c.numbers()) }

// Std returns the sample standard deviation of the values that are not
// missing, with n-1 degrees of freedom where NumPy's default has n.
func (c Column) Std() float64 { return stats.NaNStd(c.numbers(), 1) }

// Median returns the median of the values that are not missing.
func (c Column) Median() float64 { return stats.NaNMedian(c.numbers()) }

// Quantile interpolates linearly between the values that are not missing.
func (c Column) Quantile(q float64) float64 { return c.quantiles(q)[0] }

func (c Column) quantiles(qs ...float64) []float64 {
	// pandas passes NumPy percentages, which may change a share's last bit.
	qs = mlref.Map(qs, func(q float64) float64 { return q * 100 / 100 })
	return stats.QuantilesInPlace(stats.DropNaN(c.numbers()), qs...)
}

// Min returns the least number, or NaN if all are missing.
func (c Column) Min() float64 { return stats.NaNMin(c.numbers()) }

// Max returns the greatest number, or NaN if all are missing.
func (c Column) Max() float64 { return stats.NaNMax(c.numbers()) }

// Describe summarises each float and int column in the rows count, mean, std,
// min, 25%, 50%, 75% and max, which the column [Labels] names.
func (f *Frame) Describe() *Frame {
	labels := Texts(Labels, []string{"count", "mean", "std", "min", "25%", "50%", "75%", "max"})
	return New(slices.Insert(eachColumn(f.Numeric().columns, f.rows, describe), 0, labels)...)
}

func describe(c Column) Column {
	c = Column{name: c.name, floats: c.numbers()}
	present := stats.DropNaN(c.floats)
	least, greatest := stats.Min(present), stats.Max(present)
	quartiles := stats.QuantilesInPlace(present, 0.25, 0.5, 0.75)
	return Floats(c.name, slices.Concat(
		[]float64{float64(len(present)), c.Mean(), c.Std(), least}, quartiles, []float64{greatest}))
}

// Round rounds each float to a number of decimals, as NumPy does.
func (f *Frame) Round(decimals int) *Frame {
	return f.mapColumns(f.rows, func(c Column) Column {
		c.floats = stats.RoundAll(c.floats, decimals)
		return c
	})
}
