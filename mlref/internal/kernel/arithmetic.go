package kernel

//go:generate go run -C _asm . -out ../arithmetic_amd64.s -stubs ../arithmetic_amd64.go -pkg kernel arithmetic

// The functions here round after every step, as NumPy's arithmetic on arrays
// does. All slices are as long as x.

// vectorised returns how many of the values the assembly takes.
func vectorised(x []float64) int {
	if useAVX2 {
		return len(x) &^ (lanes - 1)
	}
	return 0
}

// Widen moves lows and highs just far enough to take in x, ignoring NaN. The
// assembly makes a MinMaxScaler fit 2.3 to 2.8 times as fast.
func Widen(lows, highs, x []float64) {
	mustFit(len(lows) == len(x) && len(highs) == len(x))
	i := vectorised(x)
	if i > 0 {
		widenAVX2(lows, highs, x)
	}
	for ; i < len(x); i++ {
		if x[i] < lows[i] {
			lows[i] = x[i]
		}
		if x[i] > highs[i] {
			highs[i] = x[i]
		}
	}
}

// AddMoments adds x − center to sums, its square to squares, and y times it to
// products. The assembly makes selection by FRegression 1.6 to 2.2 times as fast.
func AddMoments(sums, squares, products, x, center []float64, y float64) {
	mustFit(len(sums) == len(x) && len(squares) == len(x) && len(products) == len(x) && len(center) == len(x))
	i := vectorised(x)
	if i > 0 {
		addMomentsAVX2(sums, squares, products, x, center, y)
	}
	for ; i < len(x); i++ {
		deviation := x[i] - center[i]
		sums[i] += deviation
		squares[i] += float64(deviation * deviation)
		products[i] += float64(deviation * y)
	}
}

// Standardise sets dst to (x − center) / scale. The assembly makes a small
// transform by a scaler 1.7 times as fast.
func Standardise(dst, x, center, scale []float64) {
	mustFit(len(dst) == len(x) && len(center) == len(x) && len(scale) == len(x))
	i := vectorised(x)
	if i > 0 {
		standardiseAVX2(dst, x, center, scale)
	}
	for ; i < len(x); i++ {
		dst[i] = (x[i] - center[i]) / scale[i]
	}
}
