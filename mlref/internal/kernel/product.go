package kernel

import (
	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

const (
	// Panels of this many floats stay in the cache while rows pass over them.
	cachedFloats = 16 << 10
	// Fewer terms than this are not worth waking another core for.
	termsPerTask = 1 << 20
)

// Mul returns A·B. Here and in [MulT], a sparse A stays sparse.
func Mul(a, b *mlref.Matrix) *mlref.Matrix { return Columns(b).Affine(a, nil) }

// MulT returns A·Bᵀ.
func MulT(a, b *mlref.Matrix) *mlref.Matrix { return Pack(b).Affine(a, nil) }

// Affine returns A·Pᵀ with the offsets, if not nil, added to each row.
func (p Panels) Affine(a *mlref.Matrix, offsets []float64) *mlref.Matrix {
	result, rowsPerTask := mlref.NewMatrix(a.Len(), p.rows, nil), p.RowsPerTask()
	if s := a.Sparse(); s != nil {
		// A stored value takes about four times as long as a dense one.
		rowsPerTask *= max(1, a.Len()*a.Width()/(1+4*len(s.Values)))
	}
	parallel.Blocks(a.Len(), rowsPerTask, func(from, to int) {
		p.AffineRows(result.Data()[from*p.rows:to*p.rows], a, from, to, offsets)
	})
	return result
}

// AffineRows sets dst to some rows of [Panels.Affine], on the calling goroutine.
func (p Panels) AffineRows(dst []float64, a *mlref.Matrix, from, to int, offsets []float64) {
	mustFit(a.Width() == p.cols && len(dst) == (to-from)*p.rows)
	if len(dst) == 0 {
		return
	}
	if s := a.Sparse(); s != nil {
		p.sparseProducts(dst, s, from, to)
	} else {
		for j, step := 0, p.CachedRows(); j < p.rows; j += step {
			p.Slice(j, min(j+step, p.rows)).Pairs(Product, dst[j:], p.rows, a.Data()[from*p.cols:to*p.cols])
		}
	}
	if offsets != nil {
		AddToRows(dst, 1, offsets)
	}
}

// CachedRows returns the length of a [Panels.Slice] that stays in the cache.
func (p Panels) CachedRows() int { return wholePanels(1 + cachedFloats/p.cols) }

// RowsPerTask returns how many rows one goroutine should pair with p.
func (p Panels) RowsPerTask() int {
	return wholePanels(max(32, termsPerTask/(1+wholePanels(p.rows)*p.cols)))
}

// TMul returns Aᵀ·B.
func TMul(a, b *mlref.Matrix) *mlref.Matrix {
	return sumOverRows(a.Dense(), b.Dense(), false, nil, nil)
}

// Gram returns Aᵀ·A, which is exactly symmetric.
func Gram(a *mlref.Matrix) *mlref.Matrix { return CenteredGram(a, nil, nil) }

// CenteredGram is [Gram] of a with center taken from each row, and each row then
// multiplied by its factor if there are any. It does not make that matrix.
func CenteredGram(a *mlref.Matrix, center, factors []float64) *mlref.Matrix {
	a = a.Dense()
	gram := sumOverRows(a, a, true, center, factors)
	for i := range gram.Len() {
		for j, v := range gram.Row(i)[:i] {
			gram.Row(j)[i] = v
		}
	}
	return gram
}

// sumOverRows returns Aᵀ·B or, if b is a, at least its lower triangle. The
// rows are cut by the shape alone, which fixes the order of summation.
func sumOverRows(a, b *mlref.Matrix, symmetric bool, center, factors []float64) *mlref.Matrix {
	// A block of rows stays in the cache, and eight parts keep most machines busy.
	const blockRows, mostParts = 64, 8
	mustFit(a.Len() == b.Len())
	n, height, width := a.Len(), a.Width(), b.Width()
	if n == 0 || height == 0 || width == 0 {
		return mlref.NewMatrix(height, width, nil)
	}
	// A part has more rows than its sum, so the sums take less memory than b.
	parts := make([][]float64, max(1, min(mostParts, n/height, n*height/(termsPerTask/width+1))))
	parallel.For(len(parts), func(part int) {
		sum, strip := make([]float64, height*width), make([]float64, PanelRows*width)
		var centered []float64
		for from, end := part*n/len(parts), (part+1)*n/len(parts); from < end; from += blockRows {
			to := min(from+blockRows, end)
			left, right := a.Data()[from*height:to*height], b.Data()[from*width:to*width]
			if center != nil {
				centered = append(centered[:0], left...)
				AddToRows(centered, -1, center)
				for i := 0; factors != nil && i < to-from; i++ {
					floats.Scale(factors[from+i], centered[i*width:][:width])
				}
				left, right = centered, centered
			}
			for i := 0; i < height; i += PanelRows {
				rows, wanted := min(PanelRows, height-i), columns(right, to-from, width)
				if symmetric {
					wanted = wanted.Slice(0, i+rows)
				}
				wanted.pairs(Product, strip, width, strided{left[i:], rows, 1, height})
				Axpy(1, strip[:rows*width], sum[i*width:][:rows*width])
				// Each strip fetches its share of the next block from memory.
				if later := b.Data()[to*width:]; len(later) >= blockRows*width {
					Prefetch(later[blockRows*width*i/height : blockRows*width*(i+rows)/height])
				}
			}
		}
		parts[part] = sum
	})
	for _, sum := range parts[1:] {
		Axpy(1, sum, parts[0])
	}
	return mlref.NewMatrix(height, width, parts[0])
}
