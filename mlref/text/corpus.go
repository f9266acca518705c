package text

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unicode/utf8"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Less text than this is not worth waking another core for.
const bytesPerTask = 32 << 10

// A corpus is documents with their terms counted, in consecutive batches. Only
// whole numbers are added across batches, so where it is cut changes nothing.
type corpus []*batch

// A batch numbers its terms as it meets them.
type batch struct {
	terms   []usage
	entries []entry
	ends    []int // of each document's entries
}

type usage struct {
	term             string
	documents, total int
}

// An entry is how often a document has a term.
type entry struct{ term, count int32 }

func (a *analyzer) read(documents []string) (corpus, error) {
	if len(documents) == 0 {
		return nil, errors.New("no documents")
	}
	size := 0
	for i, document := range documents {
		if !utf8.ValidString(document) {
			return nil, fmt.Errorf("document %d is not UTF-8", i)
		}
		size += len(document)
	}
	batches := make(corpus, min(runtime.GOMAXPROCS(0), 1+size/bytesPerTask))
	parallel.For(len(batches), func(i int) {
		from, to := i*len(documents)/len(batches), (i+1)*len(documents)/len(batches)
		batches[i] = a.readBatch(documents[from:to], size/len(batches))
	})
	return batches, nil
}

func (a *analyzer) readBatch(documents []string, bytes int) *batch {
	// Prose has about one new term in 32 bytes, up to some thousands, and one entry
	// in 7. Starting at those sizes saves most of the growing.
	distinct := min(bytes/32, 1<<14)
	b := &batch{terms: make([]usage, 0, distinct), entries: make([]entry, 0, bytes/7)}
	numbers := make(map[string]int32, distinct)
	var terms []string
	var latest []int // each term's last entry
	for _, document := range documents {
		start := len(b.entries)
		terms = a.terms(terms, document)
		for _, term := range terms {
			number, known := numbers[term]
			if !known {
				number = int32(len(b.terms))
				numbers[term], b.terms, latest = number, append(b.terms, usage{term: term}), append(latest, -1)
			}
			if latest[number] < start {
				latest[number], b.entries = len(b.entries), append(b.entries, entry{term: number})
				b.terms[number].documents++
			}
			b.entries[latest[number]].count++
			b.terms[number].total++
		}
		b.ends = append(b.ends, len(b.entries))
	}
	return b
}

// usages returns every term once, in order.
func (c corpus) usages() []usage {
	all := slices.Concat(mlref.Map(c, func(b *batch) []usage { return b.terms })...)
	merged := make([]usage, 0, len(all))
	for _, i := range stats.ArgSort(mlref.Map(all, func(u usage) string { return u.term })) {
		u := all[i]
		if last := len(merged) - 1; last >= 0 && merged[last].term == u.term {
			merged[last].documents += u.documents
			merged[last].total += u.total
		} else {
			merged = append(merged, u)
		}
	}
	return merged
}

// matrix lays the counts out in the vocabulary's columns, and drops other terms.
func (c corpus) matrix(vocabulary map[string]int, binary bool) *mlref.Matrix {
	parallel.For(len(c), func(i int) { c[i].renumber(vocabulary) })
	stored := 0
	for _, b := range c {
		stored += len(b.entries)
	}
	counts := &mlref.Sparse{Starts: []int{0}, Columns: make([]int32, 0, stored), Values: make([]float64, 0, stored)}
	for _, b := range c {
		for _, end := range b.ends {
			counts.Starts = append(counts.Starts, len(counts.Values)+end)
		}
		for _, e := range b.entries {
			if binary {
				e.count = 1
			}
			counts.Columns, counts.Values = append(counts.Columns, e.term), append(counts.Values, float64(e.count))
		}
	}
	return mlref.NewSparse(len(vocabulary), counts)
}

// renumber rewrites each document's entries in the vocabulary's numbers and order.
func (b *batch) renumber(vocabulary map[string]int) {
	columns := mlref.Map(b.terms, func(u usage) int32 {
		if column, known := vocabulary[u.term]; known {
			return int32(column)
		}
		return -1
	})
	var row []uint64 // column and count in one word, which sorts fastest
	kept, start := b.entries[:0], 0
	for i, end := range b.ends {
		row = row[:0]
		for _, e := range b.entries[start:end] {
			if column := columns[e.term]; column >= 0 {
				row = append(row, uint64(column)<<32|uint64(e.count))
			}
		}
		slices.Sort(row)
		for _, word := range row {
			kept = append(kept, entry{int32(word >> 32), int32(word)})
		}
		start, b.ends[i] = end, len(kept)
	}
	b.entries = kept
}
