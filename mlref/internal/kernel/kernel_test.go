package kernel

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/coursecheck/coursecheck/mlref"
)

func draw(random *rand.Rand, rows, cols int) *mlref.Matrix {
	offset := random.IntN(lanes)
	data := make([]float64, offset+rows*cols)[offset:]
	for i := range data {
		data[i] = random.NormFloat64()
	}
	return mlref.NewMatrix(rows, cols, data)
}

func dense(m *mlref.Matrix) *mat.Dense { return mat.NewDense(m.Len(), m.Width(), m.Data()) }

func product(a, b mat.Matrix) []float64 {
	var c mat.Dense
	c.Mul(a, b)
	return c.RawMatrix().Data
}

func distances(a, b *mlref.Matrix, norm float64) (all []float64) {
	for i := range a.Len() {
		for j := range b.Len() {
			all = append(all, math.Pow(floats.Distance(a.Row(i), b.Row(j), norm), norm))
		}
	}
	return all
}

func allPairs(term Term, a, b *mlref.Matrix) *mlref.Matrix {
	sums := mlref.NewMatrix(a.Len(), b.Len(), nil)
	Pack(b).Pairs(term, sums.Data(), b.Len(), a.Data())
	return sums
}

// eachProduct runs every kernel on shapes that reach all its edges, beside gonum.
func eachProduct(visit func(name string, got, want []float64)) {
	random := rand.New(rand.NewPCG(1, 2))
	shapes := [][3]int{{1500, 45, 40}, {5, 700, 60}}
	for range 100 {
		shapes = append(shapes, [3]int{1 + random.IntN(20), 1 + random.IntN(40), 1 + random.IntN(20)})
	}
	for _, shape := range shapes {
		n, d, m := shape[0], shape[1], shape[2]
		a, b, c, e := draw(random, n, d), draw(random, m, d), draw(random, d, m), draw(random, n, m)
		visit("Mul", Mul(a, c).Data(), product(dense(a), dense(c)))
		visit("MulT", MulT(a, b).Data(), product(dense(a), dense(b).T()))
		visit("TMul", TMul(a, e).Data(), product(dense(a).T(), dense(e)))
		visit("Gram", Gram(a).Data(), product(dense(a).T(), dense(a)))
		visit("SquaredDifference", allPairs(SquaredDifference, a, b).Data(), distances(a, b, 2))
		visit("AbsoluteDifference", allPairs(AbsoluteDifference, a, b).Data(), distances(a, b, 1))

		thinned := mlref.NewMatrix(n, d, mlref.Map(a.Data(), func(v float64) float64 { return max(v-1, 0) }))
		shifted := product(dense(thinned), dense(c))
		floats.Add(shifted, slices.Repeat(c.Row(0), n))
		visit("Affine", Columns(c).Affine(thinned, c.Row(0)).Data(), shifted)
		visit("Affine of sparse rows", Columns(c).Affine(thinned.Compressed(), c.Row(0)).Data(), shifted)

		x, y := b.Row(0), e.Col(0)
		visit("Dot", []float64{Dot(a.Row(0), x)}, []float64{floats.Dot(a.Row(0), x)})
		ax, ay := slices.Clone(y), make([]float64, d)
		MatVec(ax, a.Data(), x)
		visit("MatVec", ax, product(dense(a), mat.NewVecDense(d, x)))
		AddMatTVec(ay, a.Data(), y)
		visit("AddMatTVec", ay, product(dense(a).T(), mat.NewVecDense(n, y)))
		sum := slices.Clone(x)
		Axpy(0.3, a.Row(0), sum)
		visit("Axpy", sum, floats.AddScaledTo(make([]float64, d), x, 0.3, a.Row(0)))

		solverPasses(visit, slices.Clone(x), a.Row(0))
		smallestOfRows(visit, thinned)
		smallestOfRows(visit, a)

		centeredGram := CenteredGram(a, x, y)
		for i := range n {
			floats.Sub(a.Row(i), x)
			floats.Scale(y[i], a.Row(i))
		}
		visit("CenteredGram", centeredGram.Data(), product(dense(a).T(), dense(a)))
	}
}

func smallestOfRows(visit func(name string, got, want []float64), x *mlref.Matrix) {
	first, smallest, next := make([]int, x.Len()), make([]float64, x.Len()), make([]float64, x.Len())
	TwoSmallest(first, smallest, next, x.Data())
	for i := range min(x.Len(), 20) {
		sorted := append(slices.Sorted(slices.Values(x.Row(i))), math.Inf(1))
		visit("TwoSmallest", []float64{float64(first[i]), smallest[i], next[i]},
			[]float64{float64(floats.MinIdx(x.Row(i))), sorted[0], sorted[1]})
	}
}

func solverPasses(visit func(name string, got, want []float64), scores, other []float64) {
	row := mlref.Map(other, func(v float64) float32 { return float32(v) })
	bars, got := make([]float64, len(scores)), make([]float64, len(scores))
	bars[len(bars)/2] = math.Inf(-1)
	var barred, gaps, gains []float64
	for k, score := range scores {
		score -= 0.4 * float64(row[k])
		gap, curvature := max(0, 1-score+bars[k]), 2+other[k]-2*float64(row[k])
		if curvature <= 0 {
			curvature = LeastCurvature
		}
		barred, gaps, gains = append(barred, score+bars[k]), append(gaps, gap), append(gains, gap*gap/curvature)
	}
	top := Descend(got, scores, bars, row, row, 0.3, 0.1)
	visit("Descend", append(slices.Clone(got), top), append(barred, slices.Max(barred)))
	visit("LastIndex", mlref.Floats([]int{LastIndex(got, top), LastIndex(got, 99)}),
		mlref.Floats([]int{floats.MaxIdx(barred), -1}))
	gain, gap := Gains(got, scores, bars, other, row, 1, 2)
	visit("Gains", append(got, gain, gap), append(gains, slices.Max(gains), slices.Max(gaps)))
}

func eachFunction(visit func(name string, got, want []float64)) {
	random := rand.New(rand.NewPCG(3, 4))
	x := make([]float64, 20_003)
	for i := range x {
		if x[i] = random.NormFloat64() * math.Pow(10, float64(i/1000-17)); i%1000 > 100 {
			x[i] = math.Abs(x[i])
		}
	}
	for _, special := range []float64{0, 1, -1, 709, -745, -746, 1e300, 1e-300, math.MaxFloat64, math.Inf(1),
		math.Inf(-1), math.NaN()} {
		x[random.IntN(len(x))] = special
	}
	// On amd64 math.Exp overflows early, so leave out the last doubling.
	x = slices.DeleteFunc(x, func(v float64) bool { return v > 709 && v < 710 })
	try := func(name string, ours func(dst, x []float64), standard func(float64) float64) {
		got := slices.Clone(x)
		ours(got, got)
		visit(name, got, mlref.Map(x, standard))
	}
	try("Exp", Exp, math.Exp)
	try("Sqrt", Sqrt, math.Sqrt)
	try("Log", Log, math.Log)
	try("Log1p", Log1p, math.Log1p)
}

func sameBits(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func TestProductsAgreeWithGonum(t *testing.T) {
	eachProduct(func(name string, got, want []float64) {
		if !floats.EqualApprox(got, want, 1e-11) {
			t.Fatalf("%s = %v, want %v", name, got, want)
		}
	})
}

func TestFunctionsAgreeWithMath(t *testing.T) {
	eachFunction(func(name string, got, want []float64) {
		for i := range got {
			ulps := int64(math.Float64bits(got[i]) - math.Float64bits(want[i]))
			if !sameBits(got[i], want[i]) && max(ulps, -ulps) > 2 {
				t.Fatalf("%s = %v, want %v", name, got[i], want[i])
			}
		}
	})
}

func TestLogOfSubnormal(t *testing.T) {
	x := []float64{0x1p-1070}
	if Log(x, x); math.Abs(x[0]+1070*math.Ln2) > 1e-12 {
		t.Errorf("got %v", x[0])
	}
}

func TestSumHasTheBitsOfPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	a, b := draw(random, 13, 30), draw(random, 19, 30)
	for _, term := range []Term{Product, SquaredDifference, AbsoluteDifference, LargestDifference} {
		for k, got := range allPairs(term, a, b).Data() {
			if want := term.Sum(a.Row(k/b.Len()), b.Row(k%b.Len())); got != want {
				t.Fatalf("term %d: %v, want %v", term, got, want)
			}
		}
	}
}

func TestScreenKeepsEveryNearPair(t *testing.T) {
	if !CanScreen() {
		t.Skip("this build has no screen")
	}
	random := rand.New(rand.NewPCG(7, 8))
	for _, scale := range []float64{1, 1e-200, 1e-22, 1e-18, 1e14, 1e19, 1e40, 1e200} {
		for _, offset := range []float64{0, 1e3, 1e7} {
			queries, points := draw(random, 23, 9), draw(random, 150, 9)
			for _, data := range [][]float64{queries.Data(), points.Data()} {
				floats.AddConst(offset, data)
				floats.Scale(scale, data)
			}
			distances := allPairs(SquaredDifference, queries, points)
			bounds, kept := distances.Col(3), map[[2]int]bool{}
			screen := NewScreen(queries.Data(), make([]float64, 9))
			screen.Near(points.Data(), func(i int) float64 {
				return bounds[i]
			}, func(i, j int) {
				kept[[2]int{i, j}] = true
			})
			for k, distance := range distances.Data() {
				i, j := k/points.Len(), k%points.Len()
				if distance <= bounds[i] && !kept[[2]int{i, j}] {
					t.Fatalf("scale %g, offset %g: lost the pair %d, %d", scale, offset, i, j)
				}
				if scale == 1 && offset == 0 && distance > 1.001*bounds[i] && kept[[2]int{i, j}] {
					t.Fatalf("kept the far pair %d, %d", i, j)
				}
			}
		}
	}
}

// unchangedBy fails if any kernel gives other bits after the change.
func unchangedBy(t *testing.T, change func()) {
	var before [][]float64
	record := func(_ string, got, _ []float64) { before = append(before, got) }
	eachProduct(record)
	eachFunction(record)
	change()
	compare := func(name string, got, _ []float64) {
		if !slices.EqualFunc(got, before[0], sameBits) {
			t.Fatalf("%s changed", name)
		}
		before = before[1:]
	}
	eachProduct(compare)
	eachFunction(compare)
}

func TestSameBitsOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	unchangedBy(t, func() { runtime.GOMAXPROCS(5) })
}

func BenchmarkKernels(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	narrow, wide, few := draw(random, 900, 16), draw(random, 100_000, 50), draw(random, 500, 50)
	column, row, out := mlref.Map(narrow.Col(0), math.Abs), make([]float64, 16), make([]float64, 900)
	for _, kernel := range []struct {
		name string
		run  func()
	}{
		{"Dot/900", func() { Dot(column, column) }},
		{"MatVec/900x16", func() { MatVec(out, narrow.Data(), narrow.Row(0)) }},
		{"AddMatTVec/900x16", func() { AddMatTVec(row, narrow.Data(), column) }},
		{"Exp/900", func() { Exp(out, column) }},
		{"Log1p/900", func() { Log1p(out, column) }},
		{"Gram/900x16", func() { Gram(narrow) }},
		{"Gram/100000x50", func() { Gram(wide) }},
		{"MulT/500x50", func() { MulT(few, few) }},
		{"SquaredDifference/500x50", func() { allPairs(SquaredDifference, few, few) }},
	} {
		b.Run(kernel.name, func(b *testing.B) {
			for b.Loop() {
				kernel.run()
			}
		})
	}
}
