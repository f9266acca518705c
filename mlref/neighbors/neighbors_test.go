package neighbors_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/datasets"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/neighbors"
	"github.com/coursecheck/coursecheck/mlref/pairwise"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

var operations = oracle.Operations{
	"nearest": nearest,
	"density": func(c *oracle.Case) {
		density, x := oracle.Estimator[neighbors.KernelDensity](c), c.Matrix("x")
		model, queries := oracle.Must(density.Fit(x)), c.Matrix("queries")
		c.Want("log_densities", oracle.Timed(c, "score", func() ([]float64, error) { return model.ScoreSamples(queries) }))
	},
	"ties": func(c *oracle.Case) {
		search := oracle.Estimator[neighbors.Nearest](c)
		index := oracle.Must(search.Fit(c.Matrix("x")))
		for name, queries := range map[string]*mlref.Matrix{"rows": c.Matrix("queries"), "own_rows": nil} {
			_, rows, err := index.KNeighbors(queries)
			c.Want(name, slices.Concat(oracle.Must(rows, err)...))
		}
	},
	"classifier":       classifier,
	"classifier_plane": classifier,
	"regressor": func(c *oracle.Case) {
		regressor := oracle.Estimator[neighbors.Regressor](c)
		x, y, queries := c.Matrix("x"), c.Floats("y"), c.Matrix("queries")
		model := oracle.Timed(c, "fit", func() (*neighbors.RegressorModel, error) { return regressor.Fit(x, y) })
		predicted := oracle.Timed(c, "predict", func() ([]float64, error) { return model.Predict(queries) })
		c.Want("predicted", mlref.Take(predicted, c.Ints("untied")))
	},
}

func nearest(c *oracle.Case) {
	search, x := oracle.Estimator[neighbors.Nearest](c), c.Matrix("x")
	index := oracle.Timed(c, "fit", func() (*neighbors.Index, error) { return search.Fit(x) })
	var (
		queries *mlref.Matrix
		rows    [][]int
	)
	if !c.Bool("within_training") {
		queries = c.Matrix("queries")
	}
	c.Want("distances", oracle.Timed(c, "kneighbors", func() (distances *mlref.Matrix, err error) {
		distances, rows, err = index.KNeighbors(queries)
		return distances, err
	}))
	c.Want("rows", slices.Concat(mlref.Take(rows, c.Ints("untied"))...))

	queries, radius := c.Matrix("queries"), c.Float("radius")
	distances := oracle.Timed(c, "radius_neighbors", func() (distances [][]float64, err error) {
		distances, rows, err = index.RadiusNeighbors(queries, radius)
		return distances, err
	})
	c.Want("radius_distances", slices.Concat(distances...))
	for _, found := range rows {
		slices.Sort(found)
	}
	c.Want("radius_rows", slices.Concat(rows...))
}

func classifier(c *oracle.Case) {
	classifier := oracle.Estimator[neighbors.Classifier](c)
	x, y, queries, untied := c.Matrix("x"), c.Ints("y"), c.Matrix("queries"), c.Ints("untied")
	model := oracle.Timed(c, "fit", func() (*neighbors.ClassifierModel, error) { return classifier.Fit(x, y) })
	c.Want("predicted", mlref.Take(oracle.Timed(c, "predict",
		func() ([]int, error) { return model.Predict(queries) }), untied))
	c.Want("probabilities", oracle.Must(model.PredictProba(queries)).Take(untied))
	c.Want("classes", model.Classes())
}

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

func TestInvariants(t *testing.T) {
	invariants.Unsupervised(t, neighbors.Nearest{})
	invariants.Unsupervised(t, neighbors.KernelDensity{})
	invariants.Supervised(t, neighbors.Classifier{})
	invariants.Supervised(t, neighbors.Regressor{Weights: neighbors.Distance})
}

// The figures are scikit-learn's, for iris's two sepal columns.
func TestTiesOnIris(t *testing.T) {
	iris := datasets.Iris()
	sepals := mlref.FromColumns(iris.X.Col(0), iris.X.Col(1))
	split := oracle.Must(selection.TrainTestSplit(sepals, iris.Y, selection.Holdout{TestSize: 0.3, RandomState: 42}))
	for k, want := range map[int]string{1: "0.7111", 5: "0.7778"} {
		model := oracle.Must(neighbors.Classifier{Neighbors: k}.Fit(split.TrainX, split.TrainY))
		if got := fmt.Sprintf("%.4f", oracle.Must(metrics.Score(model, split.TestX, split.TestY))); got != want {
			t.Errorf("the accuracy of %d neighbours is %s, want %s", k, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	x, y := mlref.FromColumns([]float64{1, 2, 3}), []int{0, 1, 1}
	for want, classifier := range map[string]neighbors.Classifier{
		"5 neighbours wanted, but only 3 samples were fitted": {},
		"the number of Neighbors is -1, and must be positive": {Neighbors: -1},
		"unknown Weights 2": {Weights: 2},
		"the power of a Minkowski metric must be positive": {Metric: pairwise.Minkowski(-1)},
	} {
		model, err := classifier.Fit(x, y)
		if err == nil {
			_, err = model.Predict(x)
		}
		if fmt.Sprint(err) != "neighbors.Classifier: "+want {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
}

func ExampleClassifier() {
	model, _ := neighbors.Classifier{Neighbors: 3}.Fit(mlref.FromColumns([]float64{0, 1, 2, 3}), []int{0, 0, 1, 1})
	x := mlref.FromRows([]float64{1.1})
	labels, _ := model.Predict(x)
	shares, _ := model.PredictProba(x)
	fmt.Printf("%d %.3f\n", labels, shares.Row(0))
	// Output: [0] [0.667 0.333]
}

func ExampleRegressor() {
	regressor := neighbors.Regressor{Neighbors: 2, Weights: neighbors.Distance}
	model, _ := regressor.Fit(mlref.FromColumns([]float64{0, 1, 2, 3}), []float64{0, 10, 20, 30})
	predicted, _ := model.Predict(mlref.FromColumns([]float64{1.25, 3}))
	fmt.Printf("%.1f\n", predicted)
	// Output: [12.5 30.0]
}

func ExampleNearest() {
	index, _ := neighbors.Nearest{Neighbors: 1}.Fit(mlref.FromColumns([]float64{0, 1, 5}))
	distances, rows, _ := index.KNeighbors(nil)
	fmt.Println(distances.Col(0), rows)
	// Output: [1 1 4] [[1] [0] [1]]
}

func ExampleKernelDensity() {
	model, _ := neighbors.KernelDensity{Kernel: neighbors.Tophat}.Fit(mlref.FromColumns([]float64{0, 0.5, 3, 9}))
	logDensities, _ := model.ScoreSamples(mlref.FromColumns([]float64{0, 3}))
	fmt.Printf("%.3f\n", mlref.Map(logDensities, math.Exp))
	// Output: [0.250 0.125]
}
