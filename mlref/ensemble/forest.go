package ensemble

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/cart"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/random"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// forest holds the settings that both kinds of forest have.
type forest struct {
	trees       int
	noBootstrap bool
	maxSamples  tree.Subset
	outOfBag    bool
	randomState uint32
}

// splits is what tells a random forest from extra trees.
type splits int

const (
	bestSplits splits = iota
	randomSplits
)

// A growFunc grows one tree after another, in a single goroutine.
type growFunc func(weights []float64, seed uint32) *tree.Tree

// grow returns the trees and, if asked, their mean out-of-bag values.
func (f forest) grow(
	x *mlref.Matrix, weights []float64, newGrower func() growFunc,
) ([]*tree.Tree, *mlref.Matrix, error) {
	seeds, err := memberSeeds("Trees", cmp.Or(f.trees, 100), f.randomState)
	if err != nil {
		return nil, nil, err
	}
	if f.noBootstrap && (f.outOfBag || f.maxSamples != tree.Subset{}) {
		return nil, nil, errors.New("OOBScore and MaxSamples need the bootstrap")
	}
	rows, err := newSampler(x.Len(), f.maxSamples, weights, true)
	if err != nil {
		return nil, nil, fmt.Errorf("MaxSamples: %w", err)
	}

	trees, unseen := make([]*tree.Tree, len(seeds)), make([][]bool, len(seeds))
	parallel.Workers(len(trees), func() func(int) {
		grow, stream, counts := newGrower(), new(random.Legacy), make([]float64, x.Len())
		return func(i int) {
			stream.Seed(seeds[i])
			seed := firstSeed(stream)
			if f.noBootstrap {
				trees[i] = grow(weights, seed)
				return
			}
			countRows(rows.draw(stream), counts)
			if f.outOfBag {
				unseen[i] = undrawn(counts)
			}
			trees[i] = grow(counts, seed)
		}
	})
	if !f.outOfBag {
		return trees, nil, nil
	}
	values, err := outOfBag(trees, unseen, x)
	return trees, values, err
}

// outOfBag averages, for each sample, the trees that never saw it.
func outOfBag(trees []*tree.Tree, unseen [][]bool, x *mlref.Matrix) (*mlref.Matrix, error) {
	outputs := trees[0].Values.Width()
	means, err := cart.Predict(x, trees[0], outputs, func(b *cart.Block, sums []float64) {
		voters := make([]float64, len(sums)/outputs)
		for t, member := range trees {
			for i, leaf := range b.Leaves(member) {
				if unseen[t][b.From+i] {
					addTo(sums[i*outputs:], member.Values.Row(int(leaf)))
					voters[i]++
				}
			}
		}
		for i, n := range voters {
			cart.Divide(sums[i*outputs:][:outputs], max(n, 1))
		}
	})
	if err != nil {
		return nil, err
	}
	return mlref.NewMatrix(x.Len(), outputs, means), nil
}

func addTo(sums, values []float64) {
	for k, v := range values {
		sums[k] += v
	}
}

// importances averages a measure over the trees that split at all, as shares.
func importances(trees []*tree.Tree, measure func(*tree.Tree) []float64) []float64 {
	splitting := slices.DeleteFunc(slices.Clone(trees), func(t *tree.Tree) bool { return t.Leaves() == 1 })
	if len(splitting) == 0 {
		return measure(trees[0])
	}
	return cart.Shares(stats.ColumnMeans(mlref.FromRows(mlref.Map(splitting, measure)...)))
}
