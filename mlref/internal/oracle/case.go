package oracle

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/sklearn"
)

// A Case is one problem that Python drew and solved.
type Case struct {
	testing.TB
	given, wanted map[string]*value
	unchecked     map[string]*value
	measured      *agreement
	isTied        bool
	timed         []timedWork
}

func (c *Case) solve(tb testing.TB, operation func(*Case), measured *agreement) {
	c.TB, c.measured, c.unchecked = tb, measured, maps.Clone(c.wanted)
	measured.Cases++
	defer func() {
		if tb.Failed() {
			tb.Log("given", c.settings())
		}
	}()
	operation(c)
	if len(c.wanted) == 0 || len(c.unchecked) > 0 {
		tb.Errorf("of %d answers, these were never compared: %v", len(c.wanted), slices.Sorted(maps.Keys(c.unchecked)))
	}
}

func (c *Case) settings() string {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(c.given)) {
		var shown any
		switch v := c.given[name]; {
		case v == nil:
			shown = "None"
		case len(v.Shape) > 0:
			shown = v.Shape
		case v.Kind == "texts", v.Kind == "estimator":
			shown = v.texts()[0]
		default:
			shown = v.floats()[0]
		}
		settings = append(settings, fmt.Sprint(name, "=", shown))
	}
	return strings.Join(settings, " ")
}

// Has reports whether an input was given and is not None.
func (c *Case) Has(name string) bool { return c.given[name] != nil }

func (c *Case) input(name string) *value {
	c.Helper()
	if !c.Has(name) {
		c.Fatalf("no input %q", name)
	}
	return c.given[name]
}

// Matrix returns a dense or sparse input.
func (c *Case) Matrix(name string) *mlref.Matrix { return c.input(name).matrix() }

// Floats returns an input array, flattened.
func (c *Case) Floats(name string) []float64 { return c.input(name).floats() }

// Ints returns an input array, flattened.
func (c *Case) Ints(name string) []int { return c.input(name).ints() }

// Texts returns an input array, flattened.
func (c *Case) Texts(name string) []string { return c.input(name).texts() }

// Float returns a setting, or 0 for None.
func (c *Case) Float(name string) float64 { return scalar(c, name, (*value).floats) }

// Int returns a setting, or 0 for None.
func (c *Case) Int(name string) int { return scalar(c, name, (*value).ints) }

// Text returns a setting, or "" for None.
func (c *Case) Text(name string) string { return scalar(c, name, (*value).texts) }

// Bool returns a setting, or false for None.
func (c *Case) Bool(name string) bool { return c.Int(name) != 0 }

// Estimator returns the counterpart of the estimator that Python gave, set up
// by the table of package sklearn. T is its type, or an interface that it has.
func Estimator[T any](c *Case) T { return Must(sklearn.Estimator(c.input("estimator").Data)).(T) }

// RandomState returns the seed that Python's case.seed gave.
func (c *Case) RandomState() uint32 { return uint32(c.Int("random_state")) }

func scalar[T any](c *Case, name string, decode func(*value) []T) (none T) {
	if v, given := c.given[name]; given && v == nil {
		return none
	}
	return decode(c.input(name))[0]
}

// Must returns v, and panics, failing the test, if err is not nil.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
