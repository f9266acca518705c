package linear_test

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linear"
)

func logistic(c *oracle.Case) {
	estimator := oracle.Estimator[linear.Logistic](c)
	model, x := fitWeighted(c, estimator, c.Ints("y")), c.Matrix("x")
	// With no tolerance the path ends where the objective is flat, so that its
	// rounding decides the last steps. They are about √ε long.
	coef := slices.Concat(model.Coef.Data(), model.Intercept)
	steps := int(c.Wanted("iterations")[0])
	flat := c.Float("tol") == 0 && min(steps, model.Iterations) < c.Int("max_iter")
	if flat && c.Float("wobble") <= chaos && (steps != model.Iterations || relativeError(coef, c.Wanted("coef")) > 1e-9) {
		c.Within("coef", coef, max(1e-5, wobbles*c.Float("wobble")), "tol is zero")
		c.Tie("with tol zero, rounding decides the last steps")
		return
	}
	if !wantCoef(c, coef) {
		return
	}
	c.Want("iterations", model.Iterations)
	wantNear(c, "proba", oracle.Timed(c, "proba", func() (*mlref.Matrix, error) { return model.PredictProba(x) }))
	wantLabels(c, &model.Boundary, x)
}

// The dual solver calls no BLAS, so it must give scikit-learn's very bits, however unstable the fit.
func dualSVC(c *oracle.Case) {
	model := fitWeighted(c, oracle.Estimator[linear.SVC](c), c.Ints("y"))
	c.Exact("coef", slices.Concat(model.Coef.Data(), model.Intercept))
	c.Want("iterations", model.Iterations)
	wantLabels(c, &model.Boundary, c.Matrix("x"))
}

func svc(c *oracle.Case) {
	estimator := oracle.Estimator[linear.SVC](c)
	model := fitWeighted(c, estimator, c.Ints("y"))
	if wantCoef(c, model.Coef.Data(), model.Intercept...) {
		c.Want("iterations", model.Iterations)
		wantLabels(c, &model.Boundary, c.Matrix("x"))
	}
}

func wantLabels(c *oracle.Case, b *linear.Boundary, x *mlref.Matrix) {
	c.Helper()
	labels := oracle.Timed(c, "predict", func() ([]int, error) { return b.Predict(x) })
	scores := oracle.Must(b.DecisionFunction(x))
	for i, want := range c.Wanted("labels") {
		if labels[i] == int(want) {
			continue
		}
		margin := scores.At(i, 0)
		if classes := b.Classes(); len(classes) > 2 {
			margin = scores.At(i, slices.Index(classes, labels[i])) - scores.At(i, slices.Index(classes, int(want)))
		}
		if math.Abs(margin) > 1e-10 {
			c.Fatalf("label %d is %d, want %v", i, labels[i], want)
		}
		c.Tie("a sample lies on the boundary")
		return
	}
}

func discriminant(c *oracle.Case) {
	estimator := oracle.Estimator[linear.Discriminant](c)
	x, y := c.Matrix("x"), c.Ints("y")
	model := oracle.Timed(c, "fit", func() (*linear.DiscriminantModel, error) { return estimator.Fit(x, y) })
	if !wantCoef(c, model.Coef.Data(), model.Intercept...) {
		return
	}
	c.Want("means", model.Means)
	c.Want("explained", model.ExplainedVarianceRatio)
	c.Want("proba", oracle.Must(model.PredictProba(x)))
	transformed := oracle.Timed(c, "transform", func() (*mlref.Matrix, error) { return model.Transform(x) })
	flipped := alignSigns(transformed, c.Wanted("transformed"))
	c.Want("transformed", transformed)
	wantLabels(c, &model.Boundary, x)

	// Centred class means span one dimension fewer than there are classes. The
	// rounding noise in the last one steers the SVD's iterations, and so the
	// later signs. A constant column can reverse any of them.
	classes := len(model.Classes())
	switch {
	case len(flipped) == 0:
	case flipped[0] > 0 && classes > 3 && x.Width() >= classes, hasConstantColumn(x):
		c.Tie("rounding decides the sign of a direction")
	default:
		c.Errorf("directions %v have the wrong sign", flipped)
	}
}

func hasConstantColumn(x *mlref.Matrix) bool {
	return slices.ContainsFunc(mlref.Range(x.Width()), func(j int) bool {
		return slices.Min(x.Col(j)) == slices.Max(x.Col(j))
	})
}

// alignSigns negates and lists the columns that point against the wanted ones.
func alignSigns(got *mlref.Matrix, want []float64) (flipped []int) {
	wanted := mlref.NewMatrix(got.Len(), got.Width(), want)
	for j := range got.Width() {
		if floats.Dot(got.Col(j), wanted.Col(j)) < 0 {
			flipped = append(flipped, j)
			for i := range got.Len() {
				got.Row(i)[j] *= -1
			}
		}
	}
	return flipped
}
