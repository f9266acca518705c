package tree

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref/internal/cart"
)

// A Tree is the structure of a fitted tree, scikit-learn's tree_. It has
//
//	Nodes  []Node         // numbered as in scikit-learn, from the root at 0
//	Values *mlref.Matrix  // for each node, its class shares or its prediction
//	Depth  int
//
// and the methods Leaves, Apply, FeatureImportances and PruningPath.
type Tree = cart.Tree

// A Node has the fields Left, Right, Feature, Threshold, MissingLeft, Impurity,
// Samples and Weight, with scikit-learn's values, and the method IsLeaf.
type Node = cart.Node

// A Criterion measures how mixed the classes in a node are.
type Criterion = cart.Criterion

// The criteria, for class shares p.
const (
	Gini    = cart.Gini    // 1 - Σ p²
	Entropy = cart.Entropy // -Σ p log₂ p, which scikit-learn also calls log_loss
)

// Unlimited is a MaxDepth for an estimator whose default is a limit.
const Unlimited = math.MaxInt32

// A Subset says how many features or samples to draw, rounded down to no less
// than one. The zero value is the estimator's default.
type Subset = cart.Subset

// Count is a subset of n: an int in scikit-learn.
func Count(n int) Subset { return cart.Count(n) }

// Share is a subset in proportion to the whole: a float in scikit-learn.
func Share(share float64) Subset { return cart.Share(share) }

// All is the whole: None in scikit-learn.
func All() Subset { return cart.Share(1) }

// Sqrt is a subset as large as the square root of the whole.
func Sqrt() Subset { return cart.Sqrt() }

// Log2 is a subset as large as the binary logarithm of the whole.
func Log2() Subset { return cart.Log2() }
