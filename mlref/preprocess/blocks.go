package preprocess

import (
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// A block of this many cells stays in the cache, and is worth a goroutine.
const blockCells = 1 << 15

// A validator is a function of package check, such as check.Samples.
type validator func(*mlref.Matrix) error

// mapBlocks returns what work makes of each block of rows, given the number of
// its first. Validating a block just before working on it saves a trip through
// memory. A sparse matrix is one block.
func mapBlocks[T any](
	x *mlref.Matrix, validate validator, cells int, work func(block *mlref.Matrix, first int) T,
) ([]T, error) {
	if err := check.Shape(x); err != nil {
		return nil, err
	}
	rows, width := x.Dims()
	height := 1 + cells/width
	if x.Sparse() != nil {
		height = rows
	}
	results, err := parallel.Map((rows+height-1)/height, func(i int) (result T, err error) {
		block, first := x, i*height
		if height < rows {
			last := min(first+height, rows)
			block = mlref.NewMatrix(last-first, width, x.Data()[first*width:last*width])
		}
		if err := validate(block); err != nil {
			return result, err
		}
		return work(block, first), nil
	})
	if err != nil {
		return nil, validate(x) // This error counts rows from the top of x, and not of a block.
	}
	return results, nil
}

// validateAll is validate on all cores.
func validateAll(x *mlref.Matrix, validate validator) error {
	_, err := mapBlocks(x, validate, blockCells, func(*mlref.Matrix, int) struct{} { return struct{}{} })
	return err
}

// A rowMap computes each row of a dense result from the same row of a matrix.
type rowMap struct {
	validate      validator
	fitted, width int  // of the matrix and of the result
	inPlace       bool // out may be in, if they are equally wide
}

func (r rowMap) apply(x *mlref.Matrix, fill func(out, in []float64)) (*mlref.Matrix, error) {
	fitted, width := r.fitted, r.width
	if err := check.Width(x, fitted); err != nil {
		return nil, err
	}
	x = x.Dense()
	data := x.Data()
	if !r.inPlace || width != fitted {
		data = make([]float64, x.Len()*width)
	}
	_, err := mapBlocks(x, r.validate, blockCells*fitted/max(width, fitted), func(block *mlref.Matrix, first int) struct{} {
		in, out := block.Data(), data[first*width:]
		for i := range block.Len() {
			fill(out[i*width:][:width], in[i*fitted:][:fitted])
		}
		return struct{}{}
	})
	if err != nil {
		return nil, err
	}
	return mlref.NewMatrix(x.Len(), width, data), nil
}

// addUp returns several sums for each column of x, as the rows of a matrix. It
// calls add with zeros for each block, and totals those in order.
func addUp(
	x *mlref.Matrix, validate validator, sums int, add func(sums, block *mlref.Matrix, first int),
) (*mlref.Matrix, error) {
	if err := check.Shape(x); err != nil {
		return nil, err
	}
	// A block has at least 64 times as many cells as its sums, so those take little memory.
	cells := max(blockCells, 64*sums*x.Width())
	parts, err := mapBlocks(x, validate, cells, func(block *mlref.Matrix, first int) *mlref.Matrix {
		part := mlref.NewMatrix(sums, x.Width(), nil)
		add(part, block, first)
		return part
	})
	if err != nil {
		return nil, err
	}
	total := parts[0].Data()
	for _, part := range parts[1:] {
		for k, v := range part.Data() {
			total[k] += v
		}
	}
	return parts[0], nil
}

// forColumns calls visit, perhaps concurrently, with a scratch copy of each
// column's numbers, without its NaNs.
func forColumns(x *mlref.Matrix, visit func(j int, present []float64)) {
	// Copying several columns of a few rows at a time keeps those in the cache.
	const together, fewRows = 4, 256
	rows, width := x.Dims()
	data, groups := x.Data(), (width+together-1)/together
	start := func() func(group int) {
		scratch := make([]float64, min(together, width)*rows)
		return func(group int) {
			var counts [together]int
			first := group * together
			size := min(together, width-first)
			for block := range slices.Chunk(data, fewRows*width) {
				for k := range size {
					column, count := scratch[k*rows:], counts[k]
					for i := first + k; i < len(block); i += width {
						column[count] = block[i]
						count += 1 - oneIfNaN(block[i])
					}
					counts[k] = count
				}
			}
			for k := range size {
				visit(first+k, scratch[k*rows:][:counts[k]])
			}
		}
	}
	// Selecting in a column is slower than streaming, so fewer cells are worth a core.
	if len(data) > blockCells/4 {
		parallel.Workers(groups, start)
		return
	}
	work := start()
	for group := range groups {
		work(group)
	}
}
