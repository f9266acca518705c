package space

import "math/bits"

// A keyedRow is a row and its value in the column that a node is split on.
type keyedRow struct {
	key float64
	row int
}

func (a keyedRow) less(b keyedRow) bool { return a.key < b.key || a.key == b.key && a.row < b.row }

// selectNth puts the nth smallest row in its sorted place, with the smaller
// ones before it, by introselect (Musser, "Introspective sorting and selection
// algorithms", 1997).
//
// The order that it leaves on either side decides between tied neighbours, so
// it makes the moves of GNU C++'s nth_element, which scikit-learn calls on Linux.
func selectNth(s []keyedRow, nth int) {
	for tries := 2 * (bits.Len(uint(len(s))) - 1); len(s) > 3; tries-- {
		if tries == 0 {
			heapSelect(s, nth)
			return
		}
		if cut := partition(s); cut <= nth {
			s, nth = s[cut:], nth-cut
		} else {
			s = s[:cut]
		}
	}
	for i := range s {
		for ; i > 0 && s[i].less(s[i-1]); i-- {
			s[i], s[i-1] = s[i-1], s[i]
		}
	}
}

// partition moves the median of three rows to the front, and divides the rest
// around it as Hoare does. It returns where the larger rows begin.
func partition(s []keyedRow) int {
	median, a, c := len(s)/2, 1, len(s)-1
	if s[c].less(s[a]) {
		a, c = c, a
	}
	if s[median].less(s[a]) {
		median = a
	} else if s[c].less(s[median]) {
		median = c
	}
	s[0], s[median] = s[median], s[0]
	for pivot, low, high := s[0], 1, len(s)-1; ; low, high = low+1, high-1 {
		for s[low].less(pivot) {
			low++
		}
		for pivot.less(s[high]) {
			high--
		}
		if low >= high {
			return low
		}
		s[low], s[high] = s[high], s[low]
	}
}

// heapSelect gathers the smallest rows in a heap, whose top is then the nth.
func heapSelect(s []keyedRow, nth int) {
	heap := s[:nth+1]
	for i := len(heap)/2 - 1; i >= 0; i-- {
		sink(heap, i)
	}
	for i := len(heap); i < len(s); i++ {
		if s[i].less(s[0]) {
			s[0], s[i] = s[i], s[0]
			sink(heap, 0)
		}
	}
	s[0], s[nth] = s[nth], s[0]
}

func sink(heap []keyedRow, i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child].less(heap[child+1]) {
			child++
		}
		if heap[child].less(heap[i]) {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}
