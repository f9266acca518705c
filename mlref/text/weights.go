package text

import (
	"fmt"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/libm"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// A Norm is the measure by which each row is scaled to length 1.
type Norm int

// The norms.
const (
	L2 Norm = iota
	L1
	NoNorm
)

// TfidfTransformer multiplies each count by its term's inverse document
// frequency, 1 + ln((1 + n)/(1 + df)) for a term in df of n documents, and
// normalises each row (Spärck Jones, "A statistical interpretation of term
// specificity and its application in retrieval", 1972).
type TfidfTransformer struct {
	Norm        Norm
	NoIDF       bool // weigh all terms alike
	NoSmoothIDF bool // use 1 + ln(n/df)
	SublinearTF bool // replace each count with 1 + ln(count)
}

// Weights is a fitted [TfidfTransformer].
type Weights struct {
	IDF []float64 // all ones with NoIDF

	norm      Norm
	sublinear bool
}

// Fit learns the document frequencies.
func (t TfidfTransformer) Fit(counts *mlref.Matrix) (_ *Weights, err error) {
	defer check.Named("text.TfidfTransformer", &err)
	return t.fit(counts)
}

func (t TfidfTransformer) fit(counts *mlref.Matrix) (*Weights, error) {
	if t.Norm < L2 || t.Norm > NoNorm {
		return nil, fmt.Errorf("unknown Norm %d", t.Norm)
	}
	if err := check.Samples(counts); err != nil {
		return nil, err
	}
	weights := &Weights{slices.Repeat([]float64{1}, counts.Width()), t.Norm, t.SublinearTF}
	if t.NoIDF {
		return weights, nil
	}
	imagined := 1 // Smoothing imagines one more document, which holds every term.
	if t.NoSmoothIDF {
		imagined = 0
	}
	frequencies := make([]int, counts.Width())
	for _, column := range counts.Compressed().Sparse().Columns {
		frequencies[column]++
	}
	for j, frequency := range frequencies {
		weights.IDF[j] += libm.Log(float64(counts.Len()+imagined) / float64(frequency+imagined))
	}
	return weights, nil
}

// Transform returns the weighted counts as a sparse matrix.
func (w *Weights) Transform(counts *mlref.Matrix) (_ *mlref.Matrix, err error) {
	defer check.Named("text.TfidfTransformer", &err)
	if err := check.Query(counts, len(w.IDF)); err != nil {
		return nil, err
	}
	s := counts.Compressed().Sparse()
	copied := &mlref.Sparse{
		Starts: slices.Clone(s.Starts), Columns: slices.Clone(s.Columns), Values: slices.Clone(s.Values),
	}
	return w.apply(mlref.NewSparse(len(w.IDF), copied)), nil
}

// apply weighs sparse counts in place.
func (w *Weights) apply(counts *mlref.Matrix) *mlref.Matrix {
	const rowsPerTask = 2048 // Fewer are not worth waking another core for.
	parallel.Blocks(counts.Len(), rowsPerTask, func(from, to int) {
		for i := from; i < to; i++ {
			columns, values := counts.Sparse().Row(i)
			for k, v := range values {
				if w.sublinear {
					v = libm.Log(v) + 1
				}
				values[k] = v * w.IDF[columns[k]]
			}
			if length := w.norm.of(values); length != 0 {
				for k := range values {
					values[k] /= length
				}
			}
		}
	})
	return counts
}

func (n Norm) of(values []float64) (length float64) {
	switch n {
	case L1:
		for _, v := range values {
			length += math.Abs(v)
		}
		return length
	case L2:
		for _, v := range values {
			length += float64(v * v)
		}
		return math.Sqrt(length)
	}
	return 1
}
