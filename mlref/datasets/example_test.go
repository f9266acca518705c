package datasets_test

import (
	"fmt"

	"github.com/coursecheck/coursecheck/mlref/datasets"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

func ExampleIris() {
	iris := datasets.Iris()
	fmt.Println(iris.X.Len(), iris.X.Row(0), iris.TargetNames[iris.Y[0]])
	// Output: 150 [5.1 3.5 1.4 0.2] setosa
}

func ExampleClassification() {
	x, y, _ := datasets.Classification{Samples: 200, Features: 5, Redundant: new(0), Weights: []float64{0.9},
		RandomState: 1}.Make()
	fmt.Printf("%.4f %d\n", x.Row(0), stats.Sum(y))
	// Output: [1.6209 0.6366 -1.0368 -1.0548 1.4093] 19
}

func ExampleRegression() {
	x, y, _ := datasets.Regression{Samples: 50, Features: 2, Noise: 5, RandomState: 1}.Make()
	fmt.Printf("%.4f %.4f\n", x.Row(0), y[0])
	// Output: [-0.1229 -0.9358] -52.7748
}

func ExampleBlobs() {
	x, y, _ := datasets.Blobs{Samples: 6, RandomState: 1}.Make()
	fmt.Printf("%.4f %v\n", x.Row(0), y)
	// Output: [-8.2529 -4.7146] [1 0 1 2 0 2]
}

func ExampleMoons() {
	x, y, _ := datasets.Moons{Samples: 6, Noise: 0.1, RandomState: 1}.Make()
	fmt.Printf("%.4f %v\n", x.Row(0), y)
	// Output: [-1.0550 -0.1403] [0 0 1 0 1 1]
}

func ExampleCircles() {
	x, y, _ := datasets.Circles{Samples: 6, Factor: new(0.5), Noise: 0.1, RandomState: 1}.Make()
	fmt.Printf("%.4f %v\n", x.Row(0), y)
	// Output: [-0.5550 -1.0063] [0 0 1 0 1 1]
}
