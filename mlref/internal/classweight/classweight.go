// Package classweight numbers and weighs a classifier's classes. Above all, it
// turns the Balanced and ClassWeight settings into a weight for each.
package classweight

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Totals returns the weight in each class, given each sample's class as a
// number below count. Nil weights are all 1.
func Totals(codes []int, count int, weights []float64) []float64 {
	totals := make([]float64, count)
	for i, code := range codes {
		if weights == nil {
			totals[code]++
		} else {
			totals[code] += weights[i]
		}
	}
	return totals
}

// Resolve returns the weights of classes that have the given [Totals].
func Resolve(classes []int, totals []float64, balanced bool, byClass map[int]float64) ([]float64, error) {
	if !balanced {
		return given(classes, byClass)
	}
	if len(byClass) > 0 {
		return nil, errors.New("set Balanced or ClassWeight, not both")
	}
	if k := slices.Index(totals, 0); k >= 0 {
		return nil, fmt.Errorf("class %d has no weight to balance", classes[k])
	}
	return Balance(totals), nil
}

// Balance returns the weights that make totals equal. An empty class gets none.
func Balance(totals []float64) []float64 {
	all, present := stats.Sum(totals), len(totals)-mlref.Count(totals, 0)
	return mlref.Map(totals, func(total float64) float64 {
		if total == 0 {
			return 0
		}
		return all / (float64(present) * total)
	})
}

func given(classes []int, byClass map[int]float64) ([]float64, error) {
	weights := slices.Repeat([]float64{1}, len(classes))
	named := 0
	for k, class := range classes {
		if weight, ok := byClass[class]; ok {
			if !(weight >= 0 && weight <= math.MaxFloat64) {
				return nil, fmt.Errorf("the weight of class %d is %v", class, weight)
			}
			weights[k] = weight
			named++
		}
	}
	// A fold may lack a class that ClassWeight names. But if it also has a class
	// that is not named, the name is probably mistyped.
	if named < len(byClass) && named < len(classes) {
		return nil, fmt.Errorf("ClassWeight names %v, but the classes are %v", slices.Sorted(maps.Keys(byClass)), classes)
	}
	return weights, nil
}

// Apply returns each sample's weight times that of its class. Nil weights are all 1.
func Apply(classWeights []float64, codes []int, weights []float64) []float64 {
	combined := mlref.Take(classWeights, codes)
	for i, weight := range weights {
		combined[i] *= weight
	}
	return combined
}
