package frame_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
)

// The keys come from an adversary (McIlroy, "A killer adversary for quicksort",
// 1999), and drive the sort to its heapsort. The order is that of pandas.
func TestTiesAfterQuicksortGivesUp(t *testing.T) {
	keys := []int{
		0, 29, 2, 28, 4, 30, 6, 29, 8, 28, 10, 30, 12, 29, 14, 28, 16, 30, 18, 29, 20, 28, 22, 30, 24, 27, 28, 28,
		29, 30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29,
		28, 30, 29, 28, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28,
		30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28, 30, 29, 28,
		30, 29, 28, 30, 29, 28, 30, 29, 30, 26,
	}
	want := []int{
		0, 59, 2, 60, 4, 61, 6, 62, 8, 63, 10, 64, 12, 65, 14, 66, 16, 67, 18, 68, 20, 69, 22, 70, 24, 71, 119, 25,
		100, 15, 91, 43, 79, 55, 73, 106, 37, 76, 82, 21, 26, 85, 112, 52, 31, 49, 103, 9, 3, 97, 46, 34, 58, 109,
		40, 94, 115, 27, 88, 87, 96, 81, 39, 78, 51, 75, 28, 48, 36, 108, 30, 72, 105, 45, 13, 102, 114, 7, 19, 99,
		1, 93, 54, 84, 42, 90, 57, 33, 117, 111, 56, 86, 83, 53, 32, 80, 77, 38, 50, 74, 23, 116, 113, 47, 17, 110,
		107, 11, 35, 104, 101, 44, 5, 98, 95, 118, 92, 89, 41, 29,
	}
	words := mlref.Map(keys, func(key int) string { return fmt.Sprintf("%03d", key) })
	table := frame.New(frame.Texts("word", words), frame.Ints("row", mlref.Range(len(keys))))
	if got := table.SortBy("word").Ints("row"); !slices.Equal(got, want) {
		t.Errorf("the rows come in the order %v", got)
	}
}
