package kernel

import "math"

// Exp sets dst[i] to e^x[i], within about one unit in the last place. Here and
// in [Log] and [Log1p], dst may be x.
//
// Package libm has these functions with the C library's bits, one value at a
// time. The vector forms make a small logistic fit 2.1 times as fast, and an
// SVC's predictions 2.1 to 2.3 times.
func Exp(dst, x []float64) { elementwise(dst, x, expAVX2, exp) }

// Log sets dst[i] to the natural logarithm of x[i].
func Log(dst, x []float64) { elementwise(dst, x, logAVX2, log) }

// Log1p sets dst[i] to the natural logarithm of 1 + x[i], accurately near zero.
func Log1p(dst, x []float64) { elementwise(dst, x, log1pAVX2, log1p) }

// Sqrt sets dst[i] to the square root of x[i]. The assembly makes a silhouette
// score 1.7 times as fast.
func Sqrt(dst, x []float64) { elementwise(dst, x, sqrtAVX2, math.Sqrt) }

// elementwise runs the vector function as far as it goes. It stops at a short
// tail or at a group with a special value, which the scalar function then takes.
func elementwise(dst, x []float64, vectors func(dst, x []float64) int, scalar func(float64) float64) {
	mustFit(len(dst) == len(x))
	for i := 0; i < len(x); {
		if useAVX2 {
			i += vectors(dst[i:], x[i:])
		}
		for end := min(i+lanes, len(x)); i < end; i++ {
			dst[i] = scalar(x[i])
		}
	}
}

const (
	ln2High = 0x1.62e42feep-1 // short enough to multiply exactly by any exponent
	ln2Low  = math.Ln2 - ln2High

	mantissaBits = 52
	exponentBias = 1023
	sqrtHalfBits = 0x3fe6a09e667f3bcd
)

// The Taylor series of e^r, and of (2·atanh(s) − 2s)/s³ in s², highest first.
var (
	expSeries = [...]float64{
		1. / 6227020800, 1. / 479001600, 1. / 39916800, 1. / 3628800, 1. / 362880,
		1. / 40320, 1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1,
	}
	atanhSeries = [...]float64{2. / 21, 2. / 19, 2. / 17, 2. / 15, 2. / 13, 2. / 11, 2. / 9, 2. / 7, 2. / 5, 2. / 3}
)

func horner(series []float64, x float64) float64 {
	sum := series[0]
	for _, coefficient := range series[1:] {
		sum = math.FMA(sum, x, coefficient)
	}
	return sum
}

// exp writes x as k·ln 2 + r, and returns 2^k·e^r.
func exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, -750), 750)
	k := math.RoundToEven(x * math.Log2E)
	r := math.FMA(k, -ln2Low, math.FMA(k, -ln2High, x))
	// 2^k itself may be out of range, but its halves are not.
	half := int(k) >> 1
	return horner(expSeries[:], r) * powerOfTwo(half) * powerOfTwo(int(k)-half)
}

func powerOfTwo(k int) float64 { return math.Float64frombits(uint64(k+exponentBias) << mantissaBits) }

func log(x float64) float64 {
	switch {
	case positiveNormal(x):
		return logPlus(x, 0)
	case x > 0 && x < 1:
		return logPlus(x*0x1p64, -64*math.Ln2)
	}
	return math.Log(x)
}

func log1p(x float64) float64 {
	rounded := 1 + x
	if !positiveNormal(rounded) {
		return math.Log(rounded)
	}
	return logPlus(rounded, (x-(rounded-1))/rounded)
}

func positiveNormal(x float64) bool { return x >= 0x1p-1022 && x <= math.MaxFloat64 }

// logPlus returns log(x) + extra. It writes x as 2^k·(1+f) with 1+f within a
// factor √2 of one, where log(1+f) is 2·atanh(s) for s = f/(2+f), and 2s is f − s·f.
func logPlus(x, extra float64) float64 {
	k := int64(math.Float64bits(x)-sqrtHalfBits) >> mantissaBits
	f := math.Float64frombits(math.Float64bits(x)-uint64(k)<<mantissaBits) - 1
	s := f / (2 + f)
	shortfall := math.FMA(-horner(atanhSeries[:], s*s), s*s, f)
	small := math.FMA(-s, shortfall, math.FMA(float64(k), ln2Low, extra))
	return math.FMA(float64(k), ln2High, f+small)
}
