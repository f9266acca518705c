package decomposition_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/decomposition"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/random"
)

var solvers = map[string]decomposition.Solver{
	"auto": decomposition.Auto, "full": decomposition.Full,
	"covariance_eigh": decomposition.Covariance, "randomized": decomposition.Randomized,
}

var operations = oracle.Operations{
	"pca": pca, "pca_full": pca, "pca_randomized": pca, "pca_sparse": pca, "truncated_svd": truncatedSVD,
}

func truncatedSVD(c *oracle.Case) {
	x := c.Matrix("x")
	t := oracle.Estimator[decomposition.TruncatedSVD](c)
	model := oracle.Timed(c, "fit", func() (*decomposition.TruncatedSVDModel, error) { return t.Fit(x) })
	c.Want("components", model.Components)
	c.Want("singular", model.SingularValues)
	c.Want("variance", model.ExplainedVariance)
	c.Want("ratio", model.ExplainedVarianceRatio)
	z := oracle.Timed(c, "transform", func() (*mlref.Matrix, error) { return model.Transform(x) }).Take([]int{0, 1})
	c.Want("transformed", z)
	c.Want("restored", oracle.Must(model.InverseTransform(z)))
}

func pca(c *oracle.Case) {
	p := oracle.Estimator[decomposition.PCA](c)
	x, queries, coordinates := c.Matrix("x"), c.Matrix("queries"), c.Matrix("coordinates")
	model := oracle.Timed(c, "fit", func() (*decomposition.PCAModel, error) { return p.Fit(x) })
	c.Want("mean", model.Mean)
	c.Want("variance", append([]float64{model.NoiseVariance}, model.ExplainedVariance...))
	c.Want("ratio", model.ExplainedVarianceRatio)

	const cause = "the features' scales differ widely, and the covariance squares their ratio"
	rank, bound := mlref.Range(c.Int("rank")), c.Float("bound")
	c.Want("singular", model.SingularValues[:len(rank)])
	c.Within("components", model.Components.Take(rank), bound, cause)
	transformed := oracle.Timed(c, "transform", func() (*mlref.Matrix, error) { return model.Transform(queries) })
	c.Within("transformed", mlref.FromColumns(mlref.Map(rank, transformed.Col)...), bound, cause)
	c.Within("restored", oracle.Timed(c, "inverse_transform",
		func() (*mlref.Matrix, error) { return model.InverseTransform(coordinates) }), bound, cause)
}

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

func TestInvariants(t *testing.T) {
	invariants.Unsupervised(t, decomposition.TruncatedSVD{})
	for _, solver := range solvers {
		invariants.Unsupervised(t, decomposition.PCA{Components: 2, Solver: solver})
	}
}

func TestComponentsStayOrthonormalBeyondTheRank(t *testing.T) {
	for name, solver := range solvers {
		for _, shape := range [][2]int{{4, 9}, {9, 4}} {
			for _, lone := range []float64{0, 1} {
				x := mlref.NewMatrix(shape[0], shape[1], nil)
				x.Row(1)[2] = lone
				axes := oracle.Must(decomposition.PCA{Solver: solver}.Fit(x)).Components
				for k, got := range kernel.MulT(axes, axes).Data() {
					if want := float64(mlref.Count([]int{k / 4}, k%4)); !(math.Abs(got-want) < 1e-12) {
						t.Fatalf("%s on %v: components %d and %d have product %v", name, shape, k/4, k%4, got)
					}
				}
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	x := mlref.FromRows([]float64{1, 2}, []float64{3, 5}, []float64{4, 1e200})
	for want, p := range map[string]decomposition.PCA{
		"cannot find 3 components in 3 samples of 2 features":   {Components: 3},
		"the VarianceShare is 95, and must lie between 0 and 1": {VarianceShare: 95},
		"set Components or VarianceShare, not both":             {Components: 1, VarianceShare: 0.5},
		"the decomposition failed: scale the features":          {Solver: decomposition.Covariance},
	} {
		if _, err := p.Fit(x); fmt.Sprint(err) != "decomposition.PCA: "+want {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
}

func ExamplePCA() {
	x := mlref.FromColumns([]float64{-1, -2, -3, 1, 2, 3}, []float64{-1, -1, -2, 1, 1, 2})
	model, _ := decomposition.PCA{VarianceShare: 0.95}.Fit(x)
	z, _ := model.Transform(x)
	fmt.Printf("%.4f %.3f %.3f\n", model.ExplainedVarianceRatio, model.Components.Row(0), z.Row(0))
	// Output: [0.9924] [0.838 0.545] [-1.383]
}

// Equally common categories all explain the same variance, which an iteration
// from one starting vector finds only with care.
func TestSparseSamplesWithARepeatedVariance(t *testing.T) {
	const categories, rows = 60, 600
	x := mlref.NewMatrix(rows, categories, nil)
	for i := range rows {
		x.Row(i)[i%categories] = 1
	}
	model := oracle.Must(decomposition.PCA{Components: 8}.Fit(x.Compressed()))
	for _, ratio := range model.ExplainedVarianceRatio {
		if !(math.Abs(ratio-1.0/(categories-1)) < 1e-12) {
			t.Fatalf("the ratios are %v, but each should be 1/%d", model.ExplainedVarianceRatio, categories-1)
		}
	}
}

func ExampleTruncatedSVD() {
	counts := mlref.FromRows([]float64{3, 0, 0}, []float64{4, 0, 0}, []float64{0, 2, 0}).Compressed()
	model, _ := decomposition.TruncatedSVD{}.Fit(counts)
	fmt.Printf("%.1f\n", model.SingularValues)
	// Output: [5.0 2.0]
}

func TestSparseSamplesOfLowRank(t *testing.T) {
	x := mlref.NewMatrix(30, 50, nil)
	for _, lone := range []float64{0, 3} {
		x.Row(1)[2] = lone
		got := oracle.Must(decomposition.PCA{Components: 3}.Fit(x.Compressed())).ExplainedVariance
		if !floats.EqualApprox(got, []float64{lone * lone / 30, 0, 0}, 1e-12) {
			t.Errorf("a single %v explains the variances %v", lone, got)
		}
	}
}

// Each feature here is a fixed share of the one before. The values are those of scikit-learn 1.9.0.
func TestTruncatedSVDKeepsItsDigitsOnUnscaledFeatures(t *testing.T) {
	for _, c := range []struct {
		rows                   int
		share, singular, entry float64
	}{
		{200, 0.6, 0.4246622791407127, 0.10814332551839001},
		{200, 0.1, 1.5111199503653458e-06, 0.012624938497598534},
		{30, 0.6, 0.15125996783961787, 0.1458183316036371},
		{30, 0.1, 5.432595313659727e-07, 0.018654907366857577},
	} {
		x := mlref.NewMatrix(c.rows, 6000/c.rows, random.NewLegacy(1).Randn(6000))
		for k := range x.Data() {
			x.Data()[k] *= math.Pow(c.share, float64(k%x.Width()))
		}
		model := oracle.Must(decomposition.TruncatedSVD{Components: 8}.Fit(x))
		got := []float64{model.SingularValues[7] / c.singular, model.Components.At(7, 8) / c.entry}
		if !floats.EqualApprox(got, []float64{1, 1}, 1e-10) {
			t.Errorf("%d rows and a share of %v give these multiples of the right values: %v", c.rows, c.share, got)
		}
	}
}

// Categories of a few different sizes give clusters of equal variances, whose axes are the hardest to tell apart.
func TestSparseComponentsAreUncorrelatedAndExplainTheirVariances(t *testing.T) {
	const k = 6
	for seed := range uint32(40) {
		rng := random.NewLegacy(seed)
		var rows [][]float64
		categories, scale := 8+rng.IntN(50), math.Pow(10, float64(rng.IntN(41)-20))
		for category := range categories {
			row := make([]float64, categories)
			row[category] = scale
			rows = append(rows, slices.Repeat([][]float64{row}, 1+rng.IntN(1+int(seed%4)))...)
		}
		x := mlref.FromRows(rows...).Compressed()
		model, z, err := decomposition.PCA{Components: k}.FitTransform(x)
		if err != nil {
			t.Fatal(err)
		}
		for at, got := range kernel.Gram(z).Data() {
			want := float64(mlref.Count([]int{at / k}, at%k)) * math.Pow(model.SingularValues[at/k], 2)
			if !(math.Abs(got-want) < 1e-11*scale*scale) {
				t.Fatalf("seed %d: coordinates %d and %d have the product %v, want %v", seed, at/k, at%k, got, want)
			}
		}
	}
}
