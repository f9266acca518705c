package ensemble

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// A Member is one model of a bagging ensemble.
type Member[Y any] struct {
	Model mlref.Model[*mlref.Matrix, Y]
	// Features are the columns that it sees, in order; nil means all.
	Features []int

	unseen []int // training rows, kept only for the out-of-bag score
}

// view returns the member's features of x.
func (m Member[Y]) view(x *mlref.Matrix) *mlref.Matrix {
	if m.Features == nil {
		return x
	}
	if x.Sparse() != nil {
		return m.sparseView(x)
	}
	taken := mlref.NewMatrix(x.Len(), len(m.Features), nil)
	for i := range x.Len() {
		from, to := x.Row(i), taken.Row(i)
		for k, j := range m.Features {
			to[k] = from[j]
		}
	}
	return taken
}

// sparseView stays sparse, because some members fit a sparse matrix differently.
func (m Member[Y]) sparseView(x *mlref.Matrix) *mlref.Matrix {
	places := make([][]int32, x.Width()) // a feature may be drawn twice
	for k, j := range m.Features {
		places[j] = append(places[j], int32(k))
	}
	taken := &mlref.Sparse{Starts: make([]int, x.Len()+1)}
	for i := range x.Len() {
		columns, _ := x.Sparse().Row(i)
		for _, j := range columns {
			taken.Columns = append(taken.Columns, places[j]...)
		}
		row := taken.Columns[taken.Starts[i]:]
		slices.Sort(row)
		for _, k := range row {
			taken.Values = append(taken.Values, x.At(i, m.Features[k]))
		}
		taken.Starts[i+1] = len(taken.Values)
	}
	return mlref.NewSparse(len(m.Features), taken)
}

// bagging holds the settings of either kind of bagging.
type bagging[Y any] struct {
	Estimator         mlref.Estimator[*mlref.Matrix, Y]
	Estimators        int
	MaxSamples        tree.Subset
	MaxFeatures       tree.Subset
	NoBootstrap       bool
	BootstrapFeatures bool
	OOBScore          bool
	RandomState       uint32
}

func (b bagging[Y]) fit(x *mlref.Matrix, y []Y, weights []float64) ([]Member[Y], error) {
	rows, features, err := b.samplers(x, y, weights)
	if err != nil {
		return nil, err
	}
	seeds, err := memberSeeds("Estimators", cmp.Or(b.Estimators, 10), b.RandomState)
	if err != nil {
		return nil, err
	}
	return parallel.Map(len(seeds), func(i int) (m Member[Y], err error) {
		stream := random.NewLegacy(seeds[i])
		twin := *stream // a member's seeds and its samples each start from the beginning
		estimator, err := mlref.Reseed(b.Estimator, func() uint32 { return cart.Seed(&twin) })
		if err != nil {
			return m, err
		}
		if drawn := features.draw(stream); features.replace || features.size < x.Width() {
			m.Features = drawn
		}
		drawn, view := rows.draw(stream), m.view(x)
		counts := countRows(drawn, make([]float64, x.Len()))
		if b.OOBScore {
			m.unseen = mlref.Where(undrawn(counts))
		}
		if m.Model, err = mlref.FitWeighted(estimator, view, y, counts); errors.Is(err, errors.ErrUnsupported) {
			m.Model, err = estimator.Fit(view.Take(drawn), mlref.Take(y, drawn))
		}
		return m, err
	})
}

func (b bagging[Y]) samplers(x *mlref.Matrix, y []Y, weights []float64) (rows, features sampler, err error) {
	if err := check.Shape(x); err != nil {
		return rows, features, err
	}
	if err := cmp.Or(check.Targets(x.Len(), y), cart.CheckWeights(x.Len(), weights)); err != nil {
		return rows, features, err
	}
	if b.NoBootstrap && b.OOBScore {
		return rows, features, errors.New("OOBScore needs the bootstrap")
	}
	if rows, err = newSampler(x.Len(), b.MaxSamples, weights, !b.NoBootstrap); err != nil {
		return rows, features, fmt.Errorf("MaxSamples: %w", err)
	}
	if features, err = newSampler(x.Width(), b.MaxFeatures, nil, b.BootstrapFeatures); err != nil {
		return rows, features, fmt.Errorf("MaxFeatures: %w", err)
	}
	return rows, features, nil
}

// An opinion is what one model says of each sample, as a row of numbers.
type opinion[Y any] func(model mlref.Model[*mlref.Matrix, Y], x *mlref.Matrix) (*mlref.Matrix, error)

// meanOpinion averages the opinions of all the members.
func meanOpinion[Y any](members []Member[Y], width int, x *mlref.Matrix, ask opinion[Y]) (*mlref.Matrix, error) {
	if err := check.Width(x, width); err != nil {
		return nil, err
	}
	var sums *mlref.Matrix
	for _, m := range members {
		said, err := ask(m.Model, m.view(x))
		if err != nil {
			return nil, err
		}
		if sums == nil {
			sums = mlref.NewMatrix(said.Len(), said.Width(), nil)
		}
		if said.Width() != sums.Width() {
			return nil, errors.New("the members saw different classes")
		}
		addTo(sums.Data(), said.Data())
	}
	cart.Divide(sums.Data(), float64(len(members)))
	return sums, nil
}

// unseenOpinions adds up and counts, for each training sample, the opinions of
// the members that never saw it.
func unseenOpinions[Y any](
	members []Member[Y], x *mlref.Matrix, outputs int, ask opinion[Y],
) (*mlref.Matrix, []float64, error) {
	sums, voters := mlref.NewMatrix(x.Len(), outputs, nil), make([]float64, x.Len())
	for i := range members {
		m := &members[i]
		if len(m.unseen) > 0 {
			said, err := ask(m.Model, m.view(x.Take(m.unseen)))
			if err != nil {
				return nil, nil, err
			}
			for k, row := range m.unseen {
				addTo(sums.Row(row), said.Row(k))
				voters[row]++
			}
		}
		m.unseen = nil
	}
	return sums, voters, nil
}
