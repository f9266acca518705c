// Package tree grows decision trees by CART (Breiman, Friedman, Olshen and
// Stone, "Classification and Regression Trees", 1984). For the same
// RandomState they are scikit-learn's trees, node for node.
//
// Trees see features as float32, and never split between values within 1e-7 of
// each other. NaN is a missing value: each split sends it to the better side
// or, if training met none there, to the larger.
//
// Classification is fastest with whole weights and under two million samples.
// Sparse samples give the tree that dense ones do, and take four bytes an element
// while it grows. scikit-learn orders them differently, so its sparse regression
// trees can differ from its dense ones, and from ours, at a tie.
//
// Several features often split a small node equally well. RandomState decides
// among them, even when every feature is tried. In a regression tree rounding
// decides first, so reordering the rows or changing a target's last bit can
// change the tree, in scikit-learn as here.
package tree
