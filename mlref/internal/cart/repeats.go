package cart

import "slices"

// The order among copies of one sample changes no sum, so a sort need not follow
// scikit-learn's there. Giving the copies one row number tells the sort so. That
// makes a regression tree on samples drawn with replacement, as AdaBoost's are,
// 1.7 times as fast.

// findOriginals returns, for each row, itself or an earlier row with the same
// levels in every column. It returns nil if copies are too few to matter.
func findOriginals(columns []column) []uint32 {
	// A row is compared only with the first that has its level in the most varied column.
	varied := slices.MaxFunc(columns, func(a, b column) int { return int(a.levels) - int(b.levels) })
	rows := len(varied.byRow)
	fewCopies := rows / 8
	if rows-int(varied.levels) <= fewCopies {
		return nil
	}
	first, originals, copies := make([]uint32, varied.levels), make([]uint32, rows), 0
	for row, level := range slices.Backward(varied.byRow) {
		first[level] = uint32(row)
	}
	for row, level := range varied.byRow {
		originals[row] = first[level]
	}
	for _, c := range columns {
		for row, original := range originals {
			if c.byRow[row] != c.byRow[original] {
				originals[row] = uint32(row)
			}
		}
	}
	for row, original := range originals {
		copies += bit(int(original) != row)
	}
	if copies <= fewCopies {
		return nil
	}
	return originals
}

// noteCopies gives each of a regression tree's samples the row of its original, if
// that has the same target and weight too.
func (s *sorting) noteCopies(samples int) {
	t, regression := s.sums.(*targetSums)
	if !regression || s.columns.originals() == nil {
		return
	}
	originals := s.columns.originals()
	for i, e := range s.entries[:samples] {
		row, original := e.row(), originals[e.row()]
		if t.y[row] == t.y[original] && weightOf(t.weights, row) == weightOf(t.weights, original) {
			s.entries[i] = entry(original)
		}
	}
	s.introsort.counts = slices.Grow(s.introsort.counts[:0], s.columns.levels)[:s.columns.levels]
}

// countCopies counts the entries at each level, given one of its rows in rowAt. It
// returns, in order, the levels that different rows share.
func (s *introsort) countCopies(entries []entry, bound uint32) (shared []uint32) {
	for _, e := range entries {
		s.counts[e.rank()] = 0
	}
	shared = s.shared[:0]
	for _, e := range entries {
		if s.counts[e.rank()]++; s.rowAt[e.rank()] != e.row() {
			shared = append(shared, e.rank())
		}
	}
	s.shared = shared
	return s.set.distinct(shared, bound)
}

// spreadCopies sorts entries that tie only with their own copies.
func (s *introsort) spreadCopies(entries []entry, levels []uint32) {
	i := 0
	for _, level := range levels {
		for range s.counts[level] {
			entries[i] = newEntry(level, s.rowAt[level])
			i++
		}
	}
}
