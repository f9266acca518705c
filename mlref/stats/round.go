package stats

import (
	"math"
	"math/big"

	"github.com/coursecheck/coursecheck/mlref"
)

// Round is numpy.round: it scales by a power of ten, rounds half to even and
// scales back. Negative decimals round to tens, hundreds and so on.
func Round(v float64, decimals int) float64 {
	scale := math.Pow10(max(decimals, -decimals))
	if decimals < 0 {
		return math.RoundToEven(v/scale) * scale
	}
	return math.RoundToEven(v*scale) / scale
}

// RoundAll returns [Round] of each value.
func RoundAll(values []float64, decimals int) []float64 {
	return mlref.Map(values, func(v float64) float64 { return Round(v, decimals) })
}

// Beyond this many decimals on either side, every float64 stays or becomes zero.
const mostDecimals = 330

// RoundExact is Python's round of a float, which rounds the exact binary
// value: 2.675 is stored as a little less and gives 2.67, where [Round] gives
// 2.68. Python's round of a NumPy scalar is [Round].
func RoundExact(v float64, decimals int) float64 {
	exact := new(big.Rat).SetFloat64(math.Abs(v))
	if exact == nil {
		return v
	}
	digits := min(max(decimals, -decimals), mostDecimals)
	scale := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(digits)), nil))
	if decimals < 0 {
		scale.Inv(scale)
	}
	exact.Mul(exact, scale)
	whole, rest := new(big.Int).QuoRem(exact.Num(), exact.Denom(), new(big.Int))
	if side := rest.Lsh(rest, 1).Cmp(exact.Denom()); side > 0 || side == 0 && whole.Bit(0) == 1 {
		whole.Add(whole, big.NewInt(1))
	}
	rounded, _ := exact.Quo(exact.SetInt(whole), scale).Float64()
	return math.Copysign(rounded, v)
}
