package cart

import (
	"math/bits"
	"slices"
)

// scikit-learn sorts up to so many entries stably, by insertion.
const fewEntries = 15

// An introsort sorts entries by rank, and leaves tied ones where scikit-learn's
// sort does: quicksort with Dijkstra's three-way partition about a median of
// three, heapsort if that goes too deep, and a stable sort to finish (Musser,
// "Introspective sorting and selection algorithms", 1997).
//
// A stretch without ties has only one order, which is read from a [levelSet].
// That makes a regression tree on continuous features three times as fast.
type introsort struct {
	set               levelSet
	rowAt             []uint32 // by level
	levels, positions []uint32

	counts []uint32 // by level; nil unless some entries may be copies of one row
	shared []uint32
}

func newIntrosort(rows, levels int) introsort {
	return introsort{
		set: newLevelSet(levels), rowAt: make([]uint32, levels),
		levels: make([]uint32, rows), positions: make([]uint32, rows+1),
	}
}

// sort takes entries whose ranks are all below the bound.
func (s *introsort) sort(entries []entry, bound uint32) {
	if len(entries) <= fewEntries {
		sortFew(entries)
		return
	}
	levels, rowAt := s.levels[:len(entries)], s.rowAt
	for i, e := range entries {
		levels[i], rowAt[e.rank()] = e.rank(), e.row()
	}
	var shared []uint32
	if s.counts != nil {
		shared = s.countCopies(entries, bound)
	}
	s.quicksort(entries, s.set.distinct(levels, bound), shared, 2*(bits.Len(uint(len(entries)))-1))
}

// quicksort is given the distinct ranks of the entries, in order, and those of [introsort.countCopies].
func (s *introsort) quicksort(entries []entry, levels, shared []uint32, depth int) {
	switch {
	case len(levels) == len(entries):
		for i, rowAt := 0, s.rowAt; i < len(levels); i++ {
			entries[i] = newEntry(levels[i], rowAt[levels[i]])
		}
	case s.counts != nil && len(shared) == 0:
		s.spreadCopies(entries, levels)
	case len(entries) <= fewEntries:
		sortFew(entries)
	case depth == 0:
		heapsort(entries)
	case len(levels) > 1:
		a, b, c := entries[0].rank(), entries[len(entries)/2].rank(), entries[len(entries)-1].rank()
		pivot := max(min(a, b), min(max(a, b), c))
		above := shedAbove(entries, pivot, s.positions)
		below := shedEqual(entries[:above], pivot)
		lower, higher := around(levels, pivot)
		lowerShared, higherShared := around(shared, pivot)
		s.quicksort(entries[:below], lower, lowerShared, depth-1)
		s.quicksort(entries[above:], higher, higherShared, depth-1)
	}
}

// around returns the sorted levels that are below the pivot, and those above it.
func around(levels []uint32, pivot uint32) (below, above []uint32) {
	k, found := slices.BinarySearch(levels, pivot)
	return levels[:k], levels[k+bit(found):]
}

// shedAbove is the half of Dijkstra's partition that moves entries above the
// pivot to the end. It returns where they start.
//
// The partition swaps each such entry with the last unread one, which it reads
// next. So the nth misplaced entry from the front gives its place to the nth
// from the back, and the entries between move down by one. Listing the misplaced
// ones first gives that result with no branch to mispredict.
func shedAbove(entries []entry, pivot uint32, positions []uint32) int {
	highs, n := 0, len(entries)
	for i, e := range entries {
		positions[highs], positions[n-i+highs] = uint32(i), uint32(i)
		highs += bit(e.rank() > pivot)
	}
	start := n - highs
	if highs == 0 {
		return start
	}
	fromFront, fromBack := positions[:highs], positions[highs+1:n+1]
	first := entries[fromFront[0]]
	for j, front := range fromFront {
		if int(front) >= start {
			break
		}
		back := fromBack[j]
		entries[front] = entries[back]
		if j+1 < highs {
			entries[back] = entries[fromFront[j+1]]
		}
	}
	copy(entries[start:], entries[start+1:])
	entries[n-1] = first
	return start
}

// shedEqual is the other half, on entries that are not above the pivot.
func shedEqual(entries []entry, pivot uint32) (below int) {
	for entries[below].rank() < pivot {
		below++
	}
	for i := below + 1; i < len(entries); i++ {
		if e := entries[i]; e.rank() < pivot {
			entries[i], entries[below] = entries[below], e
			below++
		}
	}
	return below
}

// sortFew places each entry by counting those that precede it.
func sortFew(entries []entry) {
	var unsorted [fewEntries + 1]entry
	var keys [fewEntries + 1]entry
	for i, e := range entries {
		unsorted[i&fewEntries], keys[i&fewEntries] = e, newEntry(e.rank(), uint32(i))
	}
	for i, key := range keys[:len(entries)] {
		place := 0
		for _, other := range keys[:len(entries)] {
			place += bit(other < key)
		}
		entries[place] = unsorted[i]
	}
}

func heapsort(entries []entry) {
	for root := len(entries)/2 - 1; root >= 0; root-- {
		sink(entries, root)
	}
	for end := len(entries) - 1; end > 0; end-- {
		entries[0], entries[end] = entries[end], entries[0]
		sink(entries[:end], 0)
	}
}

func sink(heap []entry, root int) {
	for {
		largest := root
		for child := 2*root + 1; child <= 2*root+2 && child < len(heap); child++ {
			if heap[child].rank() > heap[largest].rank() {
				largest = child
			}
		}
		if largest == root {
			return
		}
		heap[root], heap[largest] = heap[largest], heap[root]
		root = largest
	}
}
