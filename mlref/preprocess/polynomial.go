package preprocess

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// PolynomialFeatures makes every product of up to Degree features, by degree
// and then in lexical order: 1, a, b, a², ab, b². It refuses to make more than
// a million.
type PolynomialFeatures struct {
	Degree          *int // nil means 2
	InteractionOnly bool // no feature twice in one product
	NoBias          bool // no column of ones
}

const maxPolynomialFeatures = 1_000_000

// A PolynomialFeaturesModel is a fitted [PolynomialFeatures].
type PolynomialFeaturesModel struct {
	inputs, outputs int
	bias, linear    bool
	products        []product // of degree 2 and up
}

// A product is the next run of outputs: one input times each of a run of
// outputs of the degree below.
type product struct{ input, from, to int }

// Fit lays the products out for the number of features.
func (p PolynomialFeatures) Fit(x *mlref.Matrix) (_ *PolynomialFeaturesModel, err error) {
	defer check.Named("preprocess.PolynomialFeatures", &err)
	degree := *cmp.Or(p.Degree, new(2))
	switch {
	case degree < 0:
		return nil, fmt.Errorf("negative Degree %d", degree)
	case degree == 0 && p.NoBias:
		return nil, errors.New("no features are left by Degree 0 with NoBias")
	}
	if err := validateAll(x, check.Samples); err != nil {
		return nil, err
	}

	m := &PolynomialFeaturesModel{inputs: x.Width(), bias: !p.NoBias, linear: degree > 0}
	if m.bias {
		m.outputs++
	}
	// starts[j] is the first output of the last degree that has no input
	// below j, and the last entry is where that degree ends.
	starts := mlref.Map(mlref.Range(m.inputs+1), func(j int) int { return m.outputs + j })
	if m.linear {
		m.outputs += m.inputs
	}
	for d := 2; d <= degree && starts[0] < m.outputs; d++ {
		end := m.outputs
		for j := range m.inputs {
			from := starts[j]
			if p.InteractionOnly {
				from = starts[j+1]
			}
			starts[j] = m.outputs
			if from < end {
				m.products = append(m.products, product{j, from, end})
				m.outputs += end - from
			}
		}
		if starts[m.inputs] = m.outputs; m.outputs > maxPolynomialFeatures {
			return nil, fmt.Errorf("degree %d of %d features makes more than %d", degree, m.inputs, maxPolynomialFeatures)
		}
	}
	return m, nil
}

// Transform returns the products.
func (m *PolynomialFeaturesModel) Transform(x *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.PolynomialFeatures", &err)
	return rowMap{validate: check.Samples, fitted: m.inputs, width: m.outputs}.apply(x, func(out, in []float64) {
		rest := out
		if m.bias {
			out[0], rest = 1, out[1:]
		}
		rest = rest[copy(rest, in):]
		for _, p := range m.products {
			factor, lower := in[p.input], out[p.from:p.to]
			run := rest[:len(lower)]
			for k, v := range lower {
				run[k] = v * factor
			}
			rest = rest[len(lower):]
		}
	})
}

// Powers returns, for each output, the exponent of each input.
func (m *PolynomialFeaturesModel) Powers() [][]int {
	constant := make([]int, m.inputs)
	var powers [][]int
	raise := func(lower []int, input int) {
		exponents := slices.Clone(lower)
		exponents[input]++
		powers = append(powers, exponents)
	}
	if m.bias {
		powers = append(powers, constant)
	}
	if m.linear {
		for j := range m.inputs {
			raise(constant, j)
		}
	}
	for _, p := range m.products {
		for _, lower := range powers[p.from:p.to] {
			raise(lower, p.input)
		}
	}
	return powers
}

// Names returns a name for each output, such as "a^2 b", from one for each
// input.
func (m *PolynomialFeaturesModel) Names(inputs ...string) []string {
	return mlref.Map(m.Powers(), func(exponents []int) string {
		factors := slices.DeleteFunc(mlref.Zip(inputs, exponents, power), func(factor string) bool { return factor == "" })
		return cmp.Or(strings.Join(factors, " "), "1")
	})
}

func power(name string, exponent int) string {
	switch exponent {
	case 0:
		return ""
	case 1:
		return name
	}
	return fmt.Sprintf("%s^%d", name, exponent)
}
