package neighbors

import (
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
)

// Weights says how much each neighbour counts in a prediction.
type Weights int

const (
	// Uniform counts all neighbours alike.
	Uniform Weights = iota
	// Distance counts each by the inverse of its distance. If any coincide
	// with the sample, only those count.
	Distance
)

func (w Weights) check() error {
	if w != Uniform && w != Distance {
		return fmt.Errorf("unknown Weights %d", w)
	}
	return nil
}

// weighted is [Index.KNeighbors] with weights in place of the distances.
func (w Weights) weighted(ix *Index, x *mlref.Matrix) (weights *mlref.Matrix, rows [][]int, err error) {
	if x == nil {
		x = &mlref.Matrix{} // Here nil means no samples, and not the training rows.
	}
	weights, rows, err = ix.KNeighbors(x)
	for i := range rows {
		row := weights.Row(i)
		coincides := row[0] < 1/math.MaxFloat64
		for j, distance := range row {
			switch {
			case w == Uniform || distance < 1/math.MaxFloat64:
				row[j] = 1
			case coincides:
				row[j] = 0
			default:
				row[j] = 1 / distance
			}
		}
	}
	return weights, rows, err
}
