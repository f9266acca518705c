package cluster

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/kernel"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A run is Lloyd's algorithm from one start. It passes over samples that
// cannot have changed cluster (Hamerly, "Making k-means even faster", 2010).
type run struct {
	samples
	centers *mlref.Matrix
	shifts  []float64 // how far each centre last moved
	labels  []int
	margins []float64 // at least how much nearer each sample's centre is than any other
	moves   [][]move  // in the last assignment, for each block
	sums    *mlref.Matrix
	sizes   []int

	panels     kernel.Panels // of the centres
	workspaces sync.Pool
}

type move struct{ row, from int }

func lloyd(s samples, centers *mlref.Matrix, maxIter int, tolerance float64) *KMeansModel {
	k := centers.Len()
	r := &run{
		samples: s, centers: centers, shifts: make([]float64, k),
		labels: slices.Repeat([]int{-1}, s.Len()), margins: make([]float64, s.Len()),
		moves: make([][]move, (s.Len()+blockRows-1)/blockRows),
		sums:  mlref.NewMatrix(k, s.Width(), nil), sizes: make([]int, k),
	}
	r.workspaces.New = func() any {
		pending := make([]int, min(blockRows, s.Len()))
		return &workspace{pending, make([]float64, batchRows*s.Width()), make([]float64, batchRows*k)}
	}
	for iterations := 1; ; iterations++ {
		moved := r.assign()
		r.tally(moved)
		if shift := r.recenter(); moved == 0 || shift <= tolerance || iterations == maxIter {
			if moved > 0 {
				r.assign()
			}
			return &KMeansModel{r.centers, r.labels, stats.Sum(r.residuals()), iterations}
		}
	}
}

// A row is fetched from memory while so many before it are copied. That makes a fit
// on 100,000 samples 1.5 times as fast.
const lookahead = 16

// A workspace is what one goroutine needs to assign a block of samples.
type workspace struct {
	pending        []int
	rows, products []float64
}

// assign gives each sample its nearest centre, and returns how many moved.
func (r *run) assign() (moved int) {
	r.panels.Pack(r.centers.Data(), r.Width())
	k, largestShift := r.centers.Len(), slices.Max(r.shifts)
	squares := mlref.Map(mlref.Range(k), func(j int) float64 { return squaredLength(r.centers.Row(j)) })
	parallel.For(len(r.moves), func(block int) {
		w := r.workspaces.Get().(*workspace)
		defer r.workspaces.Put(w)
		r.moves[block] = r.moves[block][:0]
		pending, data, cols := r.doubtful(w.pending, block*blockRows, largestShift), r.Data(), r.Width()
		for first := 0; first < len(pending); first += batchRows {
			batch := pending[first:min(first+batchRows, len(pending))]
			for b, i := range batch {
				if soon := first + b + lookahead; soon < len(pending) && r.Len() > blockRows {
					kernel.Prefetch(data[pending[soon]*cols:][:cols])
				}
				copy(w.rows[b*cols:], data[i*cols:][:cols])
			}
			r.panels.Pairs(kernel.Product, w.products, k, w.rows[:len(batch)*cols])
			r.relabel(batch, w.products[:len(batch)*k], squares)
		}
	})
	for _, moves := range r.moves {
		moved += len(moves)
	}
	return moved
}

// doubtful lists the samples of a block that may have changed cluster. It takes
// the centres' last shifts off each margin, and lists those that are used up.
func (r *run) doubtful(buffer []int, from int, largestShift float64) []int {
	count, labels := 0, r.labels[from:min(from+blockRows, r.Len())]
	margins := r.margins[from:][:len(labels)]
	for i, label := range labels {
		margins[i] -= r.shifts[max(label, 0)] + largestShift
		buffer[count] = from + i
		spent := 1
		if margins[i] > 0 {
			spent = 0
		}
		count += spent
	}
	return buffer[:count]
}

// relabel takes the products of some samples with each centre.
func (r *run) relabel(batch []int, products, centerSquares []float64) {
	floats.Scale(-2, products)
	kernel.AddToRows(products, 1, centerSquares)
	var labels [batchRows]int
	var nearest, next [batchRows]float64
	kernel.TwoSmallest(labels[:len(batch)], nearest[:], next[:], products)
	for b, i := range batch {
		if labels[b] != r.labels[i] {
			r.moves[i/blockRows] = append(r.moves[i/blockRows], move{i, r.labels[i]})
			r.labels[i] = labels[b]
		}
		// This is far above the rounding error of the expanded squares, so the margin is never too wide.
		square := r.squares[i]
		rounding := 1e-10 * (square + math.Abs(nearest[b]))
		r.margins[i] = math.Sqrt(next[b]+square-rounding) - math.Sqrt(nearest[b]+square+rounding)
	}
}

// tally brings the clusters' sums up to date. Where rounding may decide a tie or
// the last iteration, on small data or after an empty cluster, it sums afresh
// as scikit-learn does.
func (r *run) tally(moved int) {
	add := func(i, label, sign int) {
		kernel.Axpy(float64(sign), r.Row(i), r.sums.Row(label))
		r.sizes[label] += sign
	}
	// 256 rows are one chunk of scikit-learn's. Once a quarter have moved, summing afresh costs no more.
	if r.Len() <= 256 || 4*moved > r.Len() || slices.Contains(r.sizes, 0) {
		clear(r.sums.Data())
		clear(r.sizes)
		for i, label := range r.labels {
			add(i, label, 1)
		}
		return
	}
	for _, moves := range r.moves {
		for _, m := range moves {
			add(m.row, m.from, -1)
			add(m.row, r.labels[m.row], 1)
		}
	}
}

// recenter moves each centre to its cluster's mean, and returns the sum of the
// squared shifts.
func (r *run) recenter() (total float64) {
	means, sizes := mlref.NewMatrix(r.sums.Len(), r.Width(), slices.Clone(r.sums.Data())), slices.Clone(r.sizes)
	if slices.Contains(sizes, 0) {
		r.fillEmpty(means, sizes)
	}
	for j, size := range sizes {
		row := means.Row(j)
		if size == 0 {
			copy(row, means.Row(stats.ArgMax(sizes)))
		} else {
			for k := range row {
				row[k] *= 1 / float64(size)
			}
		}
		square := kernel.SquaredDifference.Sum(row, r.centers.Row(j))
		r.shifts[j], total = math.Sqrt(square), total+square
	}
	r.centers = means
	return total
}

// fillEmpty gives the samples farthest from their centres to the empty clusters.
func (r *run) fillEmpty(sums *mlref.Matrix, sizes []int) {
	residuals, farthest := r.residuals(), mlref.Range(r.Len())
	slices.SortFunc(farthest, func(a, b int) int { return cmp.Or(cmp.Compare(residuals[b], residuals[a]), b-a) })
	if residuals[farthest[0]] == 0 {
		return
	}
	for j, size := range r.sizes {
		if size == 0 {
			i := farthest[0]
			kernel.Axpy(-1, r.Row(i), sums.Row(r.labels[i]))
			copy(sums.Row(j), r.Row(i))
			sizes[r.labels[i]]--
			sizes[j], farthest = 1, farthest[1:]
		}
	}
}

// residuals returns each sample's squared distance from its centre.
func (r *run) residuals() []float64 {
	residuals := make([]float64, r.Len())
	parallel.Blocks(r.Len(), blockRows, func(from, to int) {
		for i := from; i < to; i++ {
			residuals[i] = kernel.SquaredDifference.Sum(r.Row(i), r.centers.Row(r.labels[i]))
		}
	})
	return residuals
}
