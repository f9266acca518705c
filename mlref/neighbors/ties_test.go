package neighbors_test

import (
	"hash/crc32"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/datasets"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/neighbors"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

// The checksum is zlib.crc32 of scikit-learn's predictions, a byte each.
func TestEveryPredictionOnThirtySplitsOfIris(t *testing.T) {
	iris, sum := datasets.Iris(), crc32.NewIEEE()
	sepals := mlref.FromColumns(iris.X.Col(0), iris.X.Col(1))
	for seed := range uint32(30) {
		split := oracle.Must(selection.TrainTestSplit(sepals, iris.Y, selection.Holdout{TestSize: 0.3, RandomState: seed}))
		for _, k := range []int{1, 5, 20} {
			model := oracle.Must(neighbors.Classifier{Neighbors: k}.Fit(split.TrainX, split.TrainY))
			sum.Write(mlref.Map(oracle.Must(model.Predict(split.TestX)), func(label int) byte { return byte(label) }))
		}
	}
	if sum.Sum32() != 449313258 {
		t.Error("the predictions are not scikit-learn's")
	}
}
