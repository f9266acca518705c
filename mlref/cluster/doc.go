// Package cluster groups samples without labels, into clusters or a mixture of
// normal distributions, and scores the grouping.
//
// Clusters are numbered as scikit-learn numbers them. Where a sample is equally
// near two k-means centres, scikit-learn's choice falls to the rounding of its
// BLAS, which varies between processors. This package rounds as it does on
// x86-64 with AVX2, on every processor.
package cluster
