package random

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref/internal/libm"
)

func poisson(rng Stream, mean float64, n int) []int {
	require(mean >= 0 && mean < 9.2e18, "the Poisson mean is out of range")
	switch {
	case mean == 0:
		return make([]int, n)
	case mean < 10:
		return poissonByProducts(rng, mean, n)
	}
	return poissonByRejection(rng, mean, n)
}

// poissonByProducts counts the uniform draws whose product stays above e^-mean.
func poissonByProducts(rng Stream, mean float64, n int) []int {
	floor := libm.Exp(-mean)
	return repeat(n, func() (count int) {
		for product := rng.Float64(); product > floor; product *= rng.Float64() {
			count++
		}
		return count
	})
}

// poissonByRejection is PTRS (Hörmann, "The transformed rejection method for
// generating Poisson random variables", 1993), with the paper's names.
func poissonByRejection(rng Stream, mean float64, n int) []int {
	b := 0.931 + float64(2.53*math.Sqrt(mean))
	a := -0.059 + float64(0.02483*b)
	vr := 0.9277 - 3.6224/(b-2)
	logMean, logInverseAlpha := libm.Log(mean), libm.Log(1.1239+1.1328/(b-3.4))
	return repeat(n, func() int {
		for {
			u, v := rng.Float64()-0.5, rng.Float64()
			us := 0.5 - math.Abs(u)
			k := math.Floor(float64((2*a/us+b)*u) + mean + 0.43)
			if us >= 0.07 && v <= vr {
				return int(k)
			}
			if k < 0 || us < 0.013 && v > us {
				continue
			}
			logFactorial, _ := math.Lgamma(k + 1)
			if libm.Log(v)+logInverseAlpha-libm.Log(a/(us*us)+b) <= -mean+float64(k*logMean)-logFactorial {
				return int(k)
			}
		}
	})
}
