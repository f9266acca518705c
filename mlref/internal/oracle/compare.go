package oracle

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
)

const (
	// Errors are relative to the largest entry of the wanted array...
	defaultBound = 1e-8
	// ...or to this, where all entries are zero but for rounding.
	smallestScale = 1e-5
)

// Want compares a number, text, bool, slice of them, or matrix with Python's
// answer. Floats must agree to 1e-8, and everything else exactly.
func (c *Case) Want(name string, got any) {
	c.Helper()
	c.measured.LargestError = max(c.measured.LargestError, c.compare(name, got, defaultBound))
}

// Exact is [Case.Want] with no allowance for rounding.
func (c *Case) Exact(name string, got any) {
	c.Helper()
	c.compare(name, got, 0)
}

// Within is [Case.Want] with a wider bound. The cause goes into docs/parity.md,
// after the word "where".
func (c *Case) Within(name string, got any, bound float64, cause string) {
	c.Helper()
	if err := c.compare(name, got, bound); err > defaultBound {
		c.measured.Bounded[cause] = max(c.measured.Bounded[cause], err)
	} else {
		c.measured.LargestError = max(c.measured.LargestError, err)
	}
}

// Tie excuses the answers not yet compared. Call it only after showing that
// two outcomes are tied within rounding. docs/parity.md says how often, and an
// operation fails if too many of its cases are tied.
func (c *Case) Tie(cause string) {
	if !c.isTied {
		c.measured.Ties[cause]++
	}
	c.isTied = true
	clear(c.unchecked)
}

// Wanted returns Python's answer, flattened, for a test that must find where
// a tie arose. It counts as compared.
func (c *Case) Wanted(name string) []float64 { return c.answer(name).floats() }

func (c *Case) answer(name string) *value {
	c.Helper()
	if c.wanted[name] == nil {
		c.Fatalf("no answer %q", name)
	}
	delete(c.unchecked, name)
	return c.wanted[name]
}

func (c *Case) compare(name string, got any, bound float64) float64 {
	c.Helper()
	return c.compareValue(name, c.answer(name), got, bound)
}

func (c *Case) compareValue(name string, want *value, got any, bound float64) float64 {
	c.Helper()
	switch got := got.(type) {
	case float64:
		return c.compareFloats(name, want.floats(), []float64{got}, bound)
	case []float64:
		return c.compareFloats(name, want.floats(), got, bound)
	case *mlref.Matrix:
		if shape := []int{got.Len(), got.Width()}; len(want.Shape) == 2 && !slices.Equal(shape, want.Shape) {
			c.Fatalf("%s has shape %v, want %v", name, shape, want.Shape)
		}
		if want.Kind == "sparse" {
			wantRows, gotRows := want.matrix().Sparse(), got.Compressed().Sparse()
			if slices.Equal(wantRows.Starts, gotRows.Starts) && slices.Equal(wantRows.Columns, gotRows.Columns) {
				return c.compareFloats(name, wantRows.Values, gotRows.Values, bound)
			}
		}
		return c.compareFloats(name, want.floats(), got.Data(), bound)
	case int:
		return c.compareValue(name, want, []int{got}, 0)
	case []int:
		if want.Kind == "ints" {
			compareExactly(c, name, want.ints(), got)
		} else {
			compareExactly(c, name, want.floats(), mlref.Floats(got))
		}
	case bool:
		return c.compareValue(name, want, []bool{got}, 0)
	case []bool:
		return c.compareValue(name, want, mlref.Indicator(got), 0)
	case string:
		return c.compareValue(name, want, []string{got}, 0)
	case []string:
		compareExactly(c, name, want.texts(), got)
	default:
		c.Fatalf("%s: cannot compare a %T", name, got)
	}
	return 0
}

func compareExactly[T comparable](c *Case, name string, want, got []T) {
	c.Helper()
	c.sameLength(name, len(want), len(got))
	for i := range want {
		if got[i] != want[i] {
			c.Errorf("%s[%d] = %v, want %v", name, i, got[i], want[i])
			return
		}
	}
}

func (c *Case) compareFloats(name string, want, got []float64, bound float64) (largest float64) {
	c.Helper()
	c.sameLength(name, len(want), len(got))
	scale := smallestScale
	for _, v := range want {
		if size := math.Abs(v); size > scale && !math.IsInf(size, 0) {
			scale = size
		}
	}
	for i := range want {
		if got[i] == want[i] || math.IsNaN(got[i]) && math.IsNaN(want[i]) {
			continue
		}
		err := math.Abs(got[i]-want[i]) / scale
		if !(err <= bound) {
			c.Errorf("%s[%d] = %v, want %v: relative error %.1e, bound %.0e", name, i, got[i], want[i], err, bound)
			return 0
		}
		largest = max(largest, err)
	}
	return largest
}

func (c *Case) sameLength(name string, want, got int) {
	c.Helper()
	if got != want {
		c.Fatalf("%s has %d values, want %d", name, got, want)
	}
}

// An agreement is what docs/parity.md says of one operation.
type agreement struct {
	Cases        int                `json:"cases"`
	LargestError float64            `json:"largest_error"`
	Bounded      map[string]float64 `json:"bounded"`
	Ties         map[string]int     `json:"ties"`
}

func newAgreement() *agreement {
	return &agreement{Bounded: map[string]float64{}, Ties: map[string]int{}}
}

// mostTied is the largest share of an operation's fresh cases that may be tied. The
// operation with the most has about 15%, and 50 draws of it stay below this.
const mostTied = 0.35

// checkTies fails an operation that has excused too many cases to show much.
func (a *agreement) checkTies(tb testing.TB) {
	tied := 0
	for _, count := range a.Ties {
		tied += count
	}
	if float64(tied) > mostTied*float64(a.Cases) {
		tb.Errorf("%d of %d cases are tied, and at most %.0f%% may be: %v", tied, a.Cases, 100*mostTied, a.Ties)
	}
}

func (a *agreement) write(tb testing.TB, path string) {
	if err := os.WriteFile(path, Must(json.Marshal(a)), 0o666); err != nil {
		tb.Fatal(err)
	}
}
