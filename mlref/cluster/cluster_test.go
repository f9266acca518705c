package cluster_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/cluster"
	"github.com/coursecheck/coursecheck/mlref/internal/invariants"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/pairwise"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

var operations = oracle.Operations{
	"kmeans":           kmeans,
	"dbscan":           dbscan,
	"dbscan_plane":     dbscan,
	"agglomerative":    agglomerative,
	"single_linkage":   agglomerative,
	"silhouette":       silhouette,
	"gaussian_mixture": gaussianMixture,
}

func silhouette(c *oracle.Case) {
	x, labels, metric := c.Matrix("x"), c.Ints("labels"), c.Metric()
	score := oracle.Timed(c, "score", func() (float64, error) { return cluster.Silhouette(x, labels, metric) })
	samples := oracle.Must(cluster.SilhouetteSamples(x, labels, metric))
	if metric != pairwise.Euclidean || !hasEqualRows(x) {
		c.Want("score", score)
		c.Want("samples", samples)
		return
	}
	const cause = "rows are equal, and scikit-learn takes the root of a rounding error"
	c.Within("score", score, 1e-5, cause)
	c.Within("samples", samples, 1e-6, cause)
}

func hasEqualRows(x *mlref.Matrix) bool {
	rows := slices.SortedFunc(slices.Chunk(x.Data(), x.Width()), slices.Compare)
	return len(slices.CompactFunc(rows, slices.Equal)) < x.Len()
}

func gaussianMixture(c *oracle.Case) {
	x, g := c.Matrix("x"), oracle.Estimator[cluster.GaussianMixture](c)
	model := oracle.Timed(c, "fit", func() (*cluster.GaussianMixtureModel, error) { return g.Fit(x) })
	c.Want("lower_bound", model.LowerBound)
	c.Want("criteria", []float64{oracle.Must(model.AIC(x)), oracle.Must(model.BIC(x))})
	c.Want("log_densities", oracle.Must(model.ScoreSamples(x)))
	labels := oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(x) })
	// The likelihoods agree, so other labels for the same clusters come from a start that is as good.
	wanted := mlref.Map(c.Wanted("labels"), func(label float64) int { return int(label) })
	if g.Starts > 1 && !slices.Equal(labels, wanted) && metrics.AdjustedRand(wanted, labels) == 1 {
		c.Tie("two starts reach the same mixture, with its components in another order")
		return
	}
	c.Want("labels", labels)
	c.Want("iterations", model.Iterations)
	c.Want("converged", model.Converged)
	c.Want("weights", model.Weights)
	c.Want("means", model.Means)
	c.Want("covariances", slices.Concat(mlref.Map(model.Covariances, (*mlref.Matrix).Data)...))
	c.Want("probabilities", oracle.Must(model.PredictProba(x)))
}

func kmeans(c *oracle.Case) {
	x := c.Matrix("x")
	k := oracle.Estimator[cluster.KMeans](c)
	model := oracle.Timed(c, "fit", func() (*cluster.KMeansModel, error) { return k.Fit(x) })
	if c.Bool("tied") && (!slices.Equal(mlref.Floats(model.Labels), c.Wanted("labels")) ||
		float64(model.Iterations) != c.Wanted("iterations")[0]) {
		c.Tie("scikit-learn's own result changes with the last bits of the samples")
		return
	}
	c.Want("labels", model.Labels)
	c.Want("iterations", model.Iterations)
	c.Want("centers", model.Centers)
	c.Want("inertia", model.Inertia)
	queries := c.Matrix("queries")
	c.Want("predicted", oracle.Timed(c, "predict", func() ([]int, error) { return model.Predict(queries) }))
	c.Want("distances", oracle.Timed(c, "transform", func() (*mlref.Matrix, error) { return model.Transform(queries) }))
}

func dbscan(c *oracle.Case) {
	d, x := cluster.DBSCAN{Eps: c.Float("eps"), MinSamples: c.Int("min_samples"), Metric: c.Metric()}, c.Matrix("x")
	model := oracle.Timed(c, "fit", func() (*cluster.DBSCANModel, error) { return d.Fit(x) })
	c.Want("labels", model.Labels)
	c.Want("core", model.CoreSamples)
}

func agglomerative(c *oracle.Case) {
	a, x := oracle.Estimator[cluster.Agglomerative](c), c.Matrix("x")
	model := oracle.Timed(c, "fit", func() (*cluster.AgglomerativeModel, error) { return a.Fit(x) })
	children := slices.Concat(mlref.Map(model.Children, func(pair [2]int) []int { return pair[:] })...)
	if c.Bool("tied") && !slices.Equal(mlref.Floats(children), c.Wanted("children")) {
		c.Tie("scikit-learn's own cosine tree changes with the last bits of the samples")
		return
	}
	c.Want("children", children)
	c.Want("distances", model.Distances)
	c.Want("labels", model.Labels)
	c.Want("clusters", model.Clusters)
}

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

func TestInvariants(t *testing.T) {
	invariants.Unsupervised(t, cluster.KMeans{Starts: 3})
	invariants.Unsupervised(t, cluster.DBSCAN{})
	invariants.Unsupervised(t, cluster.GaussianMixture{Components: 2})
	invariants.Unsupervised(t, cluster.Agglomerative{})
}

var line = mlref.FromColumns([]float64{1, 2, 3, 10, 11, 30})

func refusal[M any](_ M, err error) string { return fmt.Sprint(err) }

func TestRefusals(t *testing.T) {
	vast := mlref.FromColumns([]float64{1e200, -1e200, 3e200, 0})
	for want, got := range map[string]string{
		"KMeans: cannot make 8 clusters of 6 samples": refusal(cluster.KMeans{}.Fit(line)),
		"KMeans: 2 clusters of 1 features, but Centers is 6×1": refusal(
			cluster.KMeans{Clusters: 2, Centers: line}.Fit(line)),
		"KMeans: the distances overflow: scale the features": refusal(
			cluster.KMeans{Clusters: 2}.Fit(vast)),
		"Agglomerative: the distances overflow: scale the features": refusal(
			cluster.Agglomerative{}.Fit(vast)),
		"DBSCAN: both Eps (-1) and MinSamples (5) must be positive": refusal(
			cluster.DBSCAN{Eps: -1}.Fit(line)),
		"Agglomerative: both Clusters and Threshold are set": refusal(
			cluster.Agglomerative{Clusters: 2, Threshold: new(1.0)}.Fit(line)),
		"Agglomerative: the Ward linkage needs the Euclidean metric, not cosine": refusal(
			cluster.Agglomerative{Metric: pairwise.Cosine}.Fit(line)),
		"Silhouette: needs from 2 to 5 clusters, and got 1": refusal(
			cluster.Silhouette(line, make([]int, 6), pairwise.Euclidean)),
	} {
		if got != "cluster."+want {
			t.Errorf("got error %s, want %s", got, want)
		}
	}
}

func ExampleKMeans() {
	x := mlref.FromColumns([]float64{1, 2, 3, 10, 11, 30})
	model, _ := cluster.KMeans{Clusters: 3, RandomState: 42}.Fit(x)
	fmt.Printf("%d %.1f %.1f\n", model.Labels, model.Centers.Col(0), model.Inertia)
	// Output: [0 0 0 2 2 1] [2.0 30.0 10.5] 2.5
}

func ExampleGaussianMixture() {
	x := mlref.FromColumns([]float64{1, 2, 3, 101, 105})
	model, _ := cluster.GaussianMixture{Components: 2}.Fit(x)
	fmt.Printf("%.1f %.1f\n", stats.Sort(model.Weights), stats.Sort(model.Means.Col(0)))
	// Output: [0.4 0.6] [2.0 103.0]
}

func ExampleDBSCAN() {
	x := mlref.FromColumns([]float64{1, 2, 3, 10, 11, 30})
	model, _ := cluster.DBSCAN{Eps: 1.5, MinSamples: 2}.Fit(x)
	fmt.Println(model.Labels)
	// Output: [0 0 0 1 1 -1]
}

func ExampleAgglomerative() {
	x := mlref.FromColumns([]float64{1, 2, 3, 10, 11, 30})
	model, _ := cluster.Agglomerative{Clusters: 3, Linkage: cluster.Average}.Fit(x)
	fmt.Println(model.Labels, model.Distances)
	// Output: [0 0 0 2 2 1] [1 1 1.5 8.5 24.6]
}

func ExampleSilhouette() {
	x := mlref.FromColumns([]float64{1, 2, 3, 10, 11, 30})
	score, _ := cluster.Silhouette(x, []int{0, 0, 0, 1, 1, 2}, pairwise.Euclidean)
	fmt.Printf("%.3f\n", score)
	// Output: 0.715
}
