package frame

import "math/bits"

// An introsort holds a key for each row, and sorts rows by them with the moves
// of NumPy's default argsort where that has no vector instructions (Musser,
// "Introspective sorting and selection algorithms", 1997). The moves decide the
// order of ties.
type introsort []uint64

// NumPy sorts up to this many values by insertion.
const insertionRun = 16

func (key introsort) sort(rows []int) { key.quicksort(rows, 2*(bits.Len(uint(len(rows)))-1)) }

// quicksort gives way to heapsort below a depth of zero. As in NumPy, only the
// larger part of each split is checked for that.
func (key introsort) quicksort(rows []int, depth int) {
	if depth < 0 {
		key.heapsort(rows)
		return
	}
	for len(rows) > insertionRun {
		pivot := key.partition(rows)
		smaller, larger := rows[:pivot], rows[pivot+1:]
		if len(smaller) >= len(larger) {
			smaller, larger = larger, smaller
		}
		depth--
		key.quicksort(larger, depth)
		rows = smaller
	}
	for i := range rows {
		for ; i > 0 && key[rows[i]] < key[rows[i-1]]; i-- {
			rows[i], rows[i-1] = rows[i-1], rows[i]
		}
	}
}

// partition divides the rows around the median of the first, middle and last,
// and returns where that one ends up.
func (key introsort) partition(rows []int) int {
	last := len(rows) - 1
	middle := last / 2
	for _, pair := range [...][2]int{{0, middle}, {middle, last}, {0, middle}} {
		if i, j := pair[0], pair[1]; key[rows[j]] < key[rows[i]] {
			rows[i], rows[j] = rows[j], rows[i]
		}
	}
	rows[middle], rows[last-1] = rows[last-1], rows[middle]
	for pivot, low, high := key[rows[last-1]], 1, last-2; ; low, high = low+1, high-1 {
		for key[rows[low]] < pivot {
			low++
		}
		for pivot < key[rows[high]] {
			high--
		}
		if low >= high {
			rows[low], rows[last-1] = rows[last-1], rows[low]
			return low
		}
		rows[low], rows[high] = rows[high], rows[low]
	}
}

func (key introsort) heapsort(rows []int) {
	for i := len(rows)/2 - 1; i >= 0; i-- {
		key.sink(rows, i)
	}
	for last := len(rows) - 1; last > 0; last-- {
		rows[0], rows[last] = rows[last], rows[0]
		key.sink(rows[:last], 0)
	}
}

func (key introsort) sink(heap []int, i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && key[heap[child]] < key[heap[child+1]] {
			child++
		}
		if key[heap[i]] >= key[heap[child]] {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}
