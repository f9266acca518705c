package selection

import (
	"cmp"
	"fmt"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/random"
)

// Permutations are the settings of [PermutationImportance].
type Permutations struct {
	Repeats     int // 0 means 5
	RandomState uint32
}

// tabular is the samples that have columns.
type tabular interface {
	*mlref.Matrix | *frame.Frame
	Len() int
	Width() int
}

// PermutationImportance returns, for each column of a matrix or a table, how
// much a fitted model's score falls each time that the column is shuffled
// (Breiman, "Random forests", 2001), as sklearn.inspection does.
func PermutationImportance[X tabular, Y any](
	model mlref.Model[X, Y], x X, y []Y, scorer Scorer[Y], settings Permutations,
) (_ []Scores, err error) {
	defer check.Named("selection.PermutationImportance", &err)
	rows := x.Len()
	if err := check.Targets(rows, y); err != nil {
		return nil, err
	}
	if settings.Repeats < 0 {
		return nil, fmt.Errorf("negative Repeats %d", settings.Repeats)
	}
	score := func(x X) (float64, error) {
		trial := trialOn(model, x, y, mlref.Range(rows))
		trial.training = trial
		return scorer(trial)
	}
	baseline, err := score(x)
	if err != nil {
		return nil, err
	}
	orders := settings.orders(rows)
	return parallel.Map(x.Width(), func(j int) (falls Scores, err error) {
		reordered := reorderer(x, j)
		for _, order := range orders {
			fallen, err := score(reordered(order))
			if err != nil {
				return nil, err
			}
			falls = append(falls, baseline-fallen)
		}
		return falls, nil
	})
}

// orders returns the order of the rows in each repeat, which all columns share.
// scikit-learn shuffles one list of positions again and again, and applies it to
// the column as the last repeat left it.
func (p Permutations) orders(rows int) (orders [][]int) {
	stream := random.NewLegacy(uint32(random.NewLegacy(p.RandomState).IntN(math.MaxInt32 + 1)))
	positions, order := mlref.Range(rows), mlref.Range(rows)
	for range cmp.Or(p.Repeats, 5) {
		random.Shuffle(stream, positions)
		order = mlref.Take(order, positions)
		orders = append(orders, order)
	}
	return orders
}

// reorderer returns a function that gives x with its column j in another order.
// A matrix that it gives is valid only until the next call.
func reorderer[X tabular](x X, j int) func(order []int) X {
	if table, ok := any(x).(*frame.Frame); ok {
		return func(order []int) X { return any(table.With(table.Columns()[j].Take(order))).(X) }
	}
	copied := mlref.FromMat(any(x).(*mlref.Matrix))
	column := copied.Col(j)
	return func(order []int) X {
		for to, from := range order {
			copied.Row(to)[j] = column[from]
		}
		return any(copied).(X)
	}
}
