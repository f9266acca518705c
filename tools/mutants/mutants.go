package main

// A mutant is a regression that a library could plausibly have: one edit to
// one file below mlref.
type mutant struct{ name, file, old, new string }

var mutants = []mutant{
	{"a stream off by one draw", "random/generator.go",
		"{ return &Generator{pcg: newPCG(seed)} }",
		"{ g := &Generator{pcg: newPCG(seed)}; g.pcg.uint64(); return g }"},
	{"another output function for PCG", "random/pcg.go", "-int(p.state.hi>>58)", "int(p.state.hi>>58)"},
	{"the lower of two middle values as the median", "stats/quantile.go",
		"return (lower + upper) / 2", "return min(lower, upper)"},
	{"rounding down to tens", "stats/round.go", "math.RoundToEven(v/scale) * scale", "math.Floor(v/scale) * scale"},
	{"duplicates kept", "frame/distinct.go", "return f.Take(partitionBy(f.rows, f.named(names)).first)", "return f"},
	{"a test part one row larger", "selection/shuffle.go",
		"n, math.Ceil)", "n, func(size float64) float64 { return math.Floor(size) + 1 })"},
	{"folds dealt to the classes in another order", "selection/kfold.go",
		"cmp.Compare(a[0], b[0])", "cmp.Compare(b[0], a[0])"},
	{"stratified folds left unshuffled", "selection/kfold.go", "if s.Shuffle {", "if false {"},
	{"plain folds from another seed", "selection/kfold.go",
		"random.NewLegacy(k.RandomState)", "random.NewLegacy(k.RandomState + 1)"},
	{"the worst candidate wins a search", "selection/search.go",
		"cmp.Less(search.BestScore(), candidate.Mean())", "cmp.Less(candidate.Mean(), search.BestScore())"},
	{"sample for population variance in the scaler", "preprocess/standard.go",
		"math.Sqrt(variance)", "math.Sqrt(variance * float64(m.counts[j]) / float64(m.counts[j]-1))"},
	{"a looser stop for logistic regression", "linear/logistic.go", "l.Tol, 1e-4)", "l.Tol, 2e-4)"},
	{"a shorter memory for L-BFGS", "internal/lbfgs/lbfgs.go", "corrections = 10", "corrections = 9"},
	{"a stricter line search", "internal/lbfgs/lbfgs.go", "CurvatureFactor: 0.9", "CurvatureFactor: 0.5"},
	{"an older cut-off in LinearRegression", "linear/regression.go", "r.Tol, 1e-6)", "r.Tol, 1e-15)"},
	{"LinearRegression's cut-off in lstsq", "linalg/lstsq.go", "0x1p-52*float64(max(a.Dims()))", "1e-6"},
	{"half the ridge penalty", "linear/ridge.go", "p.Ridge(alpha)", "p.Ridge(alpha / 2)"},
	{"another default mix for ElasticNet", "linear/elasticnet.go", "e.L1Ratio, 0.5)", "e.L1Ratio, 0.15)"},
	{"another tie-break between splits", "internal/cart/twoclasses.go", "score > best.score", "score >= best.score"},
	{"a forest that tries every feature", "ensemble/forestclassifier.go",
		"cmp.Or(f.MaxFeatures, tree.Sqrt())", "cmp.Or(f.MaxFeatures, tree.Subset{})"},
	{"one neighbour more", "neighbors/nearest.go", "cmp.Or(n.Neighbors, 5)", "cmp.Or(n.Neighbors, 5) + 1"},
	{"precision over the wrong total", "metrics/binary.go", "ratio(o.TP, o.TP+o.FP)", "ratio(o.TP, o.TP+o.FN)"},
}
