package sklearn

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
)

// results are named values: a call's result, and what a fit has learnt.
type results = map[string]any

// categoryLabels are an encoder's categories, which mlref keeps as text even if they are numbers.
type categoryLabels []string

// A difference is the largest disagreement between two results.
type difference struct {
	where string  // such as "svc.support_"
	size  float64 // relative; see gap
	whole bool    // whether it lies in labels or counts, so that size is about their share
}

func (d difference) String() string {
	switch {
	case math.IsInf(d.size, 1):
		return d.where + " differs in shape or in its missing values"
	case d.whole:
		return fmt.Sprintf("%s differs in %.2g%% of its values", d.where, 100*(d.size-leastWholeGap))
	}
	return fmt.Sprintf("%s differs by %.1g", d.where, d.size)
}

// compare measures how far theirs, a Python value or another answer of mlref,
// lies from ours. It goes by the names that both sides have.
func compare(where string, ours, theirs any) (largest difference) {
	note := func(d difference) {
		if d.size > largest.size {
			largest = d
		}
	}
	switch ours := ours.(type) {
	case *model:
		return compare(where, ours.learnt(), theirs)
	case results:
		named := namedValues(theirs)
		for _, name := range slices.Sorted(maps.Keys(ours)) {
			if value := named[name]; value != nil && ours[name] != nil {
				note(compare(strings.TrimPrefix(where+"."+name, "."), ours[name], value))
			}
		}
	case []any:
		items := itemsOf(theirs)
		if len(items) != len(ours) {
			return difference{where: where, size: math.Inf(1)}
		}
		for i := range ours {
			note(compare(where, ours[i], items[i]))
		}
	case categoryLabels:
		return compare(where, []string(ours), toData(theirs).frame().Columns()[0].Texts())
	case report:
		if _, isOurs := theirs.(report); !isOurs {
			figures, printed := ours.figures(theirs)
			return compare(where, figures, printed)
		}
	case nil:
	default:
		largest = compareData(toData(ours), toData(theirs))
		largest.where = where
	}
	return largest
}

func namedValues(value any) results {
	switch v := value.(type) {
	case *model:
		return v.learnt()
	case *object:
		return v.given
	case dict:
		named := results{}
		for key, item := range v {
			named[fmt.Sprint(key)] = item
		}
		return named
	}
	return as[results](value)
}

func compareData(a, b *data) (largest difference) {
	switch {
	case a.hasText() && b.hasText() && len(a.shape) == 0:
		return gap([]float64{a.label(b.levels[0])}, a.numbers, true)
	case a.hasText() || b.hasText():
		ours, theirs := a.vectors(), b.vectors()
		if len(ours) != len(theirs) {
			return difference{size: math.Inf(1)}
		}
		return slices.MaxFunc(mlref.Zip(ours, theirs, func(a, b *data) difference {
			pair := aligned(a, b)
			return gap(pair[0].numbers, pair[1].numbers, pair[0].whole && pair[1].whole)
		}), func(d, e difference) int { return cmp.Compare(d.size, e.size) })
	case (a.sparse != nil || b.sparse != nil) && slices.Equal(a.shape, b.shape):
		ours, theirs := storedInEither(a.matrix().Compressed(), b.matrix().Compressed())
		return gap(ours, theirs, false)
	}
	return gap(a.flat(), b.flat(), a.whole && b.whole)
}

func (d *data) flat() []float64 {
	if d.columns != nil || d.sparse != nil {
		return d.matrix().Data()
	}
	return d.numbers
}

// storedInEither returns the elements of two sparse matrices at the places where either stores one.
func storedInEither(a, b *mlref.Matrix) (ours, theirs []float64) {
	for i := range a.Len() {
		aColumns, aValues := a.Sparse().Row(i)
		bColumns, bValues := b.Sparse().Row(i)
		for j, k := 0, 0; j < len(aColumns) || k < len(bColumns); {
			inA := k == len(bColumns) || j < len(aColumns) && aColumns[j] <= bColumns[k]
			inB := j == len(aColumns) || k < len(bColumns) && bColumns[k] <= aColumns[j]
			var u, v float64
			if inA {
				u, j = aValues[j], j+1
			}
			if inB {
				v, k = bValues[k], k+1
			}
			ours, theirs = append(ours, u), append(theirs, v)
		}
	}
	return ours, theirs
}

const (
	// An entry near zero carries the rounding of its array's large ones, so
	// its error counts against this share of the largest...
	shareOfLargest = 0.01
	// ...and against this, where the whole array is zero but for rounding.
	smallestScale = 1e-6
	// One wrong label among any number is a difference above every tolerance.
	leastWholeGap = 0.01
)

// gap returns the largest relative error of fractions, or the share of whole
// numbers that differ. NaN equals NaN.
func gap(a, b []float64, whole bool) difference {
	if len(a) != len(b) {
		return difference{size: math.Inf(1)}
	}
	floor := smallestScale
	for _, v := range a {
		if size := shareOfLargest * math.Abs(v); size > floor && !math.IsInf(size, 0) {
			floor = size
		}
	}
	var largest, differing float64
	for i := range a {
		if a[i] != b[i] && !(math.IsNaN(a[i]) && math.IsNaN(b[i])) {
			largest, differing = max(largest, math.Abs(a[i]-b[i])/(math.Abs(a[i])+floor)), differing+1
		}
	}
	switch {
	case whole && differing > 0:
		return difference{size: leastWholeGap + differing/float64(len(a)), whole: true}
	case math.IsNaN(largest):
		return difference{size: math.Inf(1)}
	}
	return difference{size: largest}
}
