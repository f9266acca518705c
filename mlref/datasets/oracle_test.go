package datasets_test

import (
	"encoding/binary"
	"hash/crc32"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/datasets"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

var operations = oracle.Operations{
	"classification": func(c *oracle.Case) {
		wantMade(c, datasets.Classification{
			Samples: c.Int("n_samples"), Features: c.Int("n_features"), Informative: c.Int("n_informative"),
			Redundant: optional(c, "n_redundant", c.Int), Repeated: c.Int("n_repeated"),
			Classes: c.Int("n_classes"), ClustersPerClass: c.Int("n_clusters_per_class"),
			Weights: orNil(c, "weights", c.Floats), FlipY: optional(c, "flip_y", c.Float), ClassSep: c.Float("class_sep"),
			NoHypercube: !c.Bool("hypercube"), NoShuffle: !c.Bool("shuffle"), RandomState: c.RandomState(),
		}.Make)
	},
	"regression": func(c *oracle.Case) {
		regression := datasets.Regression{
			Samples: c.Int("n_samples"), Features: c.Int("n_features"), Informative: optional(c, "n_informative", c.Int),
			Bias: c.Float("bias"), Noise: c.Float("noise"), NoShuffle: !c.Bool("shuffle"), RandomState: c.RandomState(),
		}
		wantMade(c, regression.Make)
		_, _, coef, _ := regression.MakeWithCoef()
		c.Want("coef", coef)
	},
	"blobs": func(c *oracle.Case) {
		blobs := datasets.Blobs{
			Samples: c.Int("samples"), Sizes: orNil(c, "sizes", c.Ints), Features: c.Int("n_features"),
			Clusters: c.Int("clusters"), Centers: orNil(c, "fixed", c.Matrix),
			ClusterStd: orNil(c, "cluster_std", c.Floats),
			NoShuffle:  !c.Bool("shuffle"), RandomState: c.RandomState(),
		}
		copy(blobs.CenterBox[:], orNil(c, "center_box", c.Floats))
		wantMade(c, blobs.Make)
		_, _, centers, _ := blobs.MakeWithCenters()
		c.Want("centers", centers)
	},
	"moons": func(c *oracle.Case) {
		wantMade(c, datasets.Moons{
			Samples: c.Int("n_samples"), Noise: c.Float("noise"), NoShuffle: !c.Bool("shuffle"),
			RandomState: c.RandomState(),
		}.Make)
	},
	"circles": func(c *oracle.Case) {
		wantMade(c, datasets.Circles{
			Samples: c.Int("n_samples"), Noise: c.Float("noise"), Factor: optional(c, "factor", c.Float),
			NoShuffle: !c.Bool("shuffle"), RandomState: c.RandomState(),
		}.Make)
	},
	"classic": func(c *oracle.Case) {
		wantLoaded(c, "iris", datasets.Iris)
		wantLoaded(c, "wine", datasets.Wine)
		wantLoaded(c, "breast_cancer", datasets.BreastCancer)
		wantLoaded(c, "digits", datasets.Digits)
		wantLoaded(c, "diabetes", datasets.Diabetes)
		wantLoaded(c, "unscaled_diabetes", datasets.UnscaledDiabetes)
	},
}

func orNil[T any](c *oracle.Case, name string, read func(string) T) (none T) {
	if !c.Has(name) {
		return none
	}
	return read(name)
}

func optional[T any](c *oracle.Case, name string, read func(string) T) *T {
	return orNil(c, name, func(string) *T { return new(read(name)) })
}

func wantMade[Y any](c *oracle.Case, generate func() (*mlref.Matrix, []Y, error)) {
	var y []Y
	c.Want("x", oracle.Timed(c, "make", func() (x *mlref.Matrix, err error) {
		x, y, err = generate()
		return x, err
	}))
	c.Want("y", y)
}

func wantLoaded[Y int | float64](c *oracle.Case, name string, load func() datasets.Dataset[Y]) {
	d := oracle.TimedValue(c, name, load)
	c.Want(name+"_shape", []int{d.X.Len(), d.X.Width()})
	c.Want(name+"_checksum", int(crc32.ChecksumIEEE(oracle.Must(binary.Append(nil, binary.LittleEndian, d.X.Data())))))
	c.Exact(name+"_y", d.Y)
	c.Want(name+"_names", append(d.FeatureNames, d.TargetNames...))
}
