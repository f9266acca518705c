//go:build !noasm

package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestArithmeticHasThePortableBits(t *testing.T) {
	if !useAVX2 {
		t.Skip("this processor has no AVX2")
	}
	defer func() { useAVX2 = true }()
	awkward := []float64{0, math.Copysign(0, -1), 0.25, -0.75, 1e300, math.Inf(-1), math.NaN()}
	random := rand.New(rand.NewPCG(9, 10))
	for name, run := range map[string]func(s [][]float64){
		"Widen":       func(s [][]float64) { Widen(s[0], s[1], s[2]) },
		"AddMoments":  func(s [][]float64) { AddMoments(s[0], s[1], s[2], s[3], s[4], 0.3) },
		"Standardise": func(s [][]float64) { Standardise(s[0], s[1], s[2], s[3]) },
	} {
		for trial := range 400 {
			n := 1 + trial%40
			vector := draw(random, 5, n).Data()
			for range trial / 40 * n / 2 {
				vector[random.IntN(len(vector))] = awkward[random.IntN(len(awkward))]
			}
			portable := slices.Clone(vector)
			useAVX2 = true
			run(slices.Collect(slices.Chunk(vector, n)))
			useAVX2 = false
			run(slices.Collect(slices.Chunk(portable, n)))
			if !slices.EqualFunc(vector, portable, sameBits) {
				t.Fatalf("%s gives %v, but %v without assembly", name, vector, portable)
			}
		}
	}
}
