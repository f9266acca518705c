package kernel

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

const (
	// Panels of this many floats stay in the cache while rows pass over them.
	cachedFloats = 16 << 10
	// Fewer terms than this are not worth waking another core for.
	termsPerTask = 1 << 20
)

// Mul returns A·B.
func Mul(a, b *mlref.Matrix) *mlref.Matrix { return PackColumns(b).All(Product, a, nil) }

// MulT returns A·Bᵀ.
func MulT(a, b *mlref.Matrix) *mlref.Matrix { return Pack(b).All(Product, a, nil) }

// SquaredDistances returns the squared Euclidean distance from each row of a
// to each row of b.
func SquaredDistances(a, b *mlref.Matrix) *mlref.Matrix {
	return Pack(b).All(SquaredDifference, a, nil)
}

// Pack copies the rows of x into panels.
func Pack(x *mlref.Matrix) (p Panels) {
	p.Pack(x.Data(), x.Width())
	return p
}

// PackColumns is [Pack] of the transpose.
func PackColumns(x *mlref.Matrix) (p Panels) {
	p.packColumns(x.Data(), x.Width())
	return p
}

// All returns the term's sum for each row of a and each row of p. Finish, if
// not nil, may rewrite each row of the result while it is still in the cache.
func (p Panels) All(term Term, a *mlref.Matrix, finish func(i int, row []float64)) *mlref.Matrix {
	mustFit(a.Width() == p.cols)
	result := mlref.NewMatrix(a.Len(), p.rows, nil)
	if p.rows == 0 {
		return result
	}
	rows, dst := a.Data(), result.Data()
	parallel.Blocks(a.Len(), p.RowsPerTask(), func(from, to int) {
		for j, step := 0, p.CachedRows(); j < p.rows; j += step {
			p.Slice(j, min(j+step, p.rows)).Pairs(term, dst[from*p.rows+j:], p.rows, rows[from*p.cols:to*p.cols])
		}
		for i := from; finish != nil && i < to; i++ {
			finish(i, result.Row(i))
		}
	})
	return result
}

// CachedRows returns the length of a [Panels.Slice] that stays in the cache.
func (p Panels) CachedRows() int { return wholePanels(1 + cachedFloats/p.cols) }

// RowsPerTask returns how many rows one goroutine should pair with p.
func (p Panels) RowsPerTask() int { return wholePanels(max(32, termsPerTask/len(p.data))) }

// TMul returns Aᵀ·B.
func TMul(a, b *mlref.Matrix) *mlref.Matrix { return sumOverRows(a.Dense(), b.Dense(), false, nil) }

// Gram returns Aᵀ·A, which is exactly symmetric.
func Gram(a *mlref.Matrix) *mlref.Matrix { return CenteredGram(a, nil) }

// CenteredGram is [Gram] of a with center taken from each row, without making
// that matrix.
func CenteredGram(a *mlref.Matrix, center []float64) *mlref.Matrix {
	a = a.Dense()
	gram := sumOverRows(a, a, true, center)
	for i := range gram.Len() {
		for j, v := range gram.Row(i)[:i] {
			gram.Row(j)[i] = v
		}
	}
	return gram
}

// sumOverRows returns Aᵀ·B or, if b is a, at least its lower triangle. The
// rows are cut by the shape alone, which fixes the order of summation.
func sumOverRows(a, b *mlref.Matrix, symmetric bool, center []float64) *mlref.Matrix {
	// A block of rows stays in the cache, and eight parts keep most machines busy.
	const blockRows, mostParts = 64, 8
	mustFit(a.Len() == b.Len())
	n, height, width := a.Len(), a.Width(), b.Width()
	if n == 0 || height == 0 || width == 0 {
		return mlref.NewMatrix(height, width, nil)
	}
	// A part has more rows than its sum, so the sums take less memory than b.
	parts := make([][]float64, max(1, min(mostParts, n/height, n*height/(termsPerTask/width+1))))
	centers := slices.Repeat(center, min(n, blockRows))
	parallel.For(len(parts), func(part int) {
		sum, strip := make([]float64, height*width), make([]float64, PanelRows*width)
		var columns Panels
		var centered []float64
		for from, end := part*n/len(parts), (part+1)*n/len(parts); from < end; from += blockRows {
			to := min(from+blockRows, end)
			left, right := a.Data()[from*height:to*height], b.Data()[from*width:to*width]
			if center != nil {
				centered = append(centered[:0], left...)
				Axpy(-1, centers[:len(centered)], centered)
				left, right = centered, centered
			}
			columns.packColumns(right, width)
			for i := 0; i < height; i += PanelRows {
				rows, wanted := min(PanelRows, height-i), columns
				if symmetric {
					wanted = columns.Slice(0, i+rows)
				}
				wanted.pairs(Product, strip, width, strided{left[i:], rows, 1, height})
				Axpy(1, strip[:rows*width], sum[i*width:][:rows*width])
			}
		}
		parts[part] = sum
	})
	for _, sum := range parts[1:] {
		Axpy(1, sum, parts[0])
	}
	return mlref.NewMatrix(height, width, parts[0])
}
