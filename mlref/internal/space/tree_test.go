package space

import (
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
)

// The keys come from an adversary (McIlroy, "A killer adversary for quicksort",
// 1999), and drive the selection to its heap. The order is that of
// scikit-learn's KDTree.
func TestTreeOrderAfterQuickselectGivesUp(t *testing.T) {
	keys := []float64{
		107, 1, 105, 3, 104, 5, 102, 7, 102, 9, 100, 11, 100, 13, 100, 15, 101, 17, 107, 19, 105, 21, 108, 23, 104,
		105, 108, 106, 105, 104, 105, 108, 102, 107, 106, 100, 103, 107, 104, 100, 106, 106, 107, 101, 100, 107,
		100, 104, 100, 102, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 104, 103, 103, 100, 100, 101, 100, 106, 104,
		105, 102, 105, 106, 103, 104, 108, 107, 108, 103, 106, 108, 105, 107, 106, 106, 103, 107, 101, 105, 106,
		107, 104, 103, 102, 103, 104, 106, 108,
	}
	want := []int{
		1, 50, 3, 51, 5, 52, 7, 53, 9, 54, 11, 55, 13, 56, 15, 57, 17, 58, 19, 59, 21, 60, 23, 61, 67, 64, 80, 95,
		6, 75, 63, 39, 32, 43, 16, 8, 36, 12, 72, 14, 10, 65, 89, 66, 44, 68, 46, 35, 48, 49, 87, 31, 26, 45, 42,
		37, 33, 0, 41, 18, 40, 22, 34, 27, 30, 28, 25, 20, 2, 69, 70, 71, 62, 73, 74, 47, 76, 77, 78, 79, 38, 81,
		82, 83, 84, 85, 86, 29, 88, 24, 90, 91, 92, 93, 4, 94, 96, 97, 98, 99,
	}
	leaves := newTree(mlref.FromColumns(keys)).leaves
	if got := slices.Concat(leaves[0].rows, leaves[1].rows); !slices.Equal(got, want) {
		t.Errorf("the rows come in the order %v", got)
	}
}
