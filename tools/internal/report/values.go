package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/coursecheck/coursecheck/golden"
)

const (
	usualDigits = 6

	// A list of differences is folded after the first few. No table is longer
	// than mostRows: --json has the rest.
	unfoldedRows = 12
	mostRows     = 1000
)

// number returns NaN for a value that is not a number.
func number(v golden.Value) float64 {
	n, _ := v.Number()
	return n
}

// rounded writes a float to so many significant digits, or to a whole number if
// that takes more.
func rounded(v golden.Value, digits int) string {
	f, isFloat := v.Any().(float64)
	switch size := math.Abs(f); {
	case v.IsNull():
		return "undefined"
	case !isFloat:
		return v.Key()
	case size >= math.Pow10(digits-1) && size < 1e15:
		return strconv.FormatFloat(f, 'f', 0, 64)
	}
	return strconv.FormatFloat(f, 'g', digits, 64)
}

// apart writes two values with enough digits to show that they differ.
func apart(want, got golden.Value) (string, string) {
	for digits := usualDigits; digits <= 17; digits++ {
		if a, b := rounded(want, digits), rounded(got, digits); a != b {
			return a, b
		}
	}
	return want.String(), got.String() // they differ in type
}

type difference struct {
	golden.Difference
	StartsStep    bool
	Before, After string // empty unless a value changed
	By            string
}

type differenceTables struct {
	First, Folded []difference
	LeftOut       int
}

func foldDifferences(all []golden.Difference) differenceTables {
	rows := make([]difference, min(len(all), mostRows))
	for i, d := range all[:len(rows)] {
		row := difference{Difference: d, StartsStep: i == 0 || i == unfoldedRows || d.Step != all[i-1].Step}
		if d.Change == golden.ValueChanged {
			row.Before, row.After = apart(d.Want, d.Got)
		}
		if by := number(d.Got) - number(d.Want); !math.IsNaN(by) {
			row.By = fmt.Sprintf("%+.3g", by)
		}
		rows[i] = row
	}
	first := min(len(rows), unfoldedRows)
	return differenceTables{rows[:first], rows[first:], len(all) - len(rows)}
}
