package sklearn

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/coursecheck/coursecheck/mlref/bayes"
	"github.com/coursecheck/coursecheck/mlref/cluster"
	"github.com/coursecheck/coursecheck/mlref/decomposition"
	"github.com/coursecheck/coursecheck/mlref/dummy"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/neighbors"
	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/mlref/svm"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// The options that several estimators share.
const (
	treeOptions = `max_depth min_samples_split min_samples_leaf max_leaf_nodes min_impurity_decrease max_features
		ccp_alpha random_state `
	forestOptions  = treeOptions + "n_estimators bootstrap max_samples oob_score "
	boostOptions   = treeOptions + "n_estimators learning_rate subsample"
	baggingOptions = "estimator n_estimators max_samples max_features bootstrap bootstrap_features oob_score random_state"
	adaOptions     = "estimator n_estimators learning_rate random_state "
	stackOptions   = "estimators final_estimator cv passthrough "
	descentOptions = "fit_intercept positive tol max_iter random_state precompute=auto|True|False "
	sgdOptions     = "penalty alpha l1_ratio eta0 tol n_iter_no_change max_iter fit_intercept shuffle random_state "
	marginOptions  = "C penalty class_weight fit_intercept intercept_scaling tol max_iter random_state "
	kernelOptions  = "C kernel gamma degree coef0 tol max_iter "
	nearOptions    = "n_neighbors metric p algorithm leaf_size "
)

func estimators() []*entry {
	return []*entry{
		class[linear.Regression]("linear_model.LinearRegression", "fit_intercept tol"),
		class("linear_model.Ridge", "alpha fit_intercept tol max_iter solver random_state", ridge),
		class[linear.RidgeCV]("linear_model.RidgeCV", "alphas fit_intercept cv"),
		class[linear.Lasso]("linear_model.Lasso", descentOptions+"alpha"),
		class[linear.ElasticNet]("linear_model.ElasticNet", descentOptions+"alpha l1_ratio"),
		class("linear_model.LassoCV", descentOptions+"alphas n_alphas eps cv", func(o *options, c *linear.LassoCV) {
			c.NumAlphas = o.alphaCount()
		}),
		class("linear_model.ElasticNetCV", descentOptions+"alphas n_alphas eps cv l1_ratio",
			func(o *options, c *linear.ElasticNetCV) {
				c.NumAlphas, c.L1Ratios = o.alphaCount(), toData(o.take("l1_ratio")).numbers
			}),
		class("linear_model.LogisticRegression", marginOptions+"l1_ratio solver multi_class=auto", logistic),
		class[linear.SGDRegressor]("linear_model.SGDRegressor", sgdOptions+"loss epsilon learning_rate power_t"),
		class[linear.SGDClassifier]("linear_model.SGDClassifier",
			sgdOptions+"loss epsilon learning_rate power_t class_weight"),
		class[linear.Perceptron]("linear_model.Perceptron", sgdOptions+"class_weight"),
		class[linear.Discriminant]("discriminant_analysis.LinearDiscriminantAnalysis",
			"n_components priors tol store_covariance=True"),

		class("svm.SVC", kernelOptions+"class_weight probability random_state decision_function_shape=ovo",
			func(o *options, c *svm.SVC) { c.RandomState = o.seedIf(o.is("probability")) }).finishing(scoreByPairs),
		class[svm.SVR]("svm.SVR", kernelOptions+"epsilon"),
		class("svm.LinearSVC", marginOptions+"loss dual",
			func(o *options, c *linear.SVC) { c.RandomState = o.seed(false) }),
		class("naive_bayes.BernoulliNB", "alpha binarize fit_prior class_prior", func(o *options, c *bayes.BernoulliNB) {
			if c.NoBinarize = o.get("binarize") == nil; c.NoBinarize {
				o.take("binarize")
			}
		}),
		class[bayes.GaussianNB]("naive_bayes.GaussianNB", "priors var_smoothing"),
		class[bayes.MultinomialNB]("naive_bayes.MultinomialNB", "alpha fit_prior class_prior"),
		class("neighbors.NearestNeighbors", nearOptions, anySearch[neighbors.Nearest]),
		class("neighbors.KNeighborsClassifier", nearOptions+"weights", anySearch[neighbors.Classifier]),
		class("neighbors.KNeighborsRegressor", nearOptions+"weights", anySearch[neighbors.Regressor]),

		class("tree.DecisionTreeClassifier", treeOptions+"splitter criterion class_weight", treeClassifier),
		class("tree.DecisionTreeRegressor", treeOptions+"splitter", treeRegressor),
		class("tree.ExtraTreeClassifier", treeOptions+"splitter criterion class_weight", treeClassifier),
		class("tree.ExtraTreeRegressor", treeOptions+"splitter", treeRegressor),
		class[ensemble.ExtraTreesClassifier]("ensemble.ExtraTreesClassifier", forestOptions+"criterion class_weight"),
		class[ensemble.ExtraTreesRegressor]("ensemble.ExtraTreesRegressor", forestOptions),
		class[ensemble.ForestClassifier]("ensemble.RandomForestClassifier", forestOptions+"criterion class_weight"),
		class[ensemble.ForestRegressor]("ensemble.RandomForestRegressor", forestOptions),
		class("ensemble.GradientBoostingClassifier", boostOptions,
			func(o *options, c *ensemble.BoostingClassifier) { c.MaxDepth, c.LearningRate = o.depth(), o.rate() }),
		class("ensemble.GradientBoostingRegressor", boostOptions,
			func(o *options, c *ensemble.BoostingRegressor) { c.MaxDepth, c.LearningRate = o.depth(), o.rate() }),
		class[ensemble.BaggingClassifier]("ensemble.BaggingClassifier", baggingOptions),
		class[ensemble.BaggingRegressor]("ensemble.BaggingRegressor", baggingOptions),
		class("ensemble.AdaBoostClassifier", adaOptions+"algorithm=SAMME",
			func(o *options, c *ensemble.AdaBoostClassifier) { c.LearningRate = *o.rate() }),
		class("ensemble.AdaBoostRegressor", adaOptions+"loss",
			func(o *options, c *ensemble.AdaBoostRegressor) { c.LearningRate = *o.rate() }),
		class("ensemble.VotingClassifier", "estimators voting weights",
			func(o *options, c *ensemble.VotingClassifier) { c.Soft = o.take("voting") == "soft" }),
		class[ensemble.VotingRegressor]("ensemble.VotingRegressor", "estimators weights"),
		class[ensemble.StackingClassifier]("ensemble.StackingClassifier", stackOptions+"stack_method"),
		class[ensemble.StackingRegressor]("ensemble.StackingRegressor", stackOptions),

		class("dummy.DummyClassifier", "strategy constant random_state", dummyClassifier),
		class("dummy.DummyRegressor", "strategy constant quantile", dummyRegressor),

		class("cluster.KMeans", "n_clusters init n_init max_iter tol random_state algorithm=elkan", kMeans),
		class[cluster.GaussianMixture]("mixture.GaussianMixture",
			"n_components covariance_type n_init max_iter tol reg_covar random_state"),
		class("neighbors.KernelDensity", "bandwidth kernel algorithm leaf_size", anySearch[neighbors.KernelDensity]),
		class("cluster.DBSCAN", "eps min_samples metric p algorithm leaf_size", anySearch[cluster.DBSCAN]),
		class("cluster.AgglomerativeClustering",
			"n_clusters distance_threshold linkage metric compute_distances=True compute_full_tree=True|False",
			func(o *options, c *cluster.Agglomerative) { c.Clusters, _ = o.take("n_clusters").(int) }),
		class("decomposition.PCA", "n_components whiten svd_solver random_state", pca).finishing(noteCloseVariances),
		class[decomposition.TruncatedSVD]("decomposition.TruncatedSVD", "n_components n_iter random_state"),
	}
}

func ridge(o *options, c *linear.Ridge) {
	solver := o.get("solver")
	if solver == "cholesky" || solver == "svd" { // exact, as the default is on dense samples
		o.take("solver")
	}
	c.RandomState = o.seedIf(solver == "sag" || solver == "saga")
}

// logistic reads penalty, which release 1.8 replaced with l1_ratio and an infinite C.
func logistic(o *options, c *linear.Logistic) {
	if ratio := o.take("l1_ratio"); ratio != nil {
		c.L1Ratio = number(ratio)
	}
	switch o.take("penalty") {
	case nil, "none":
		c.L1Ratio, o.changed["C"] = 0, math.Inf(1)
	case "l1":
		c.L1Ratio = 1
	case "l2":
		c.L1Ratio = 0
	}
	solver := o.get("solver")
	if solver != "liblinear" {
		o.take("intercept_scaling")
	}
	c.RandomState = o.seedIf(solver == "sag" || solver == "saga" || solver == "liblinear" && c.L1Ratio > 0)
}

// alphaCount takes the size of a grid of penalties, which releases before 1.7 call n_alphas.
func (o *options) alphaCount() int {
	count, _ := o.take("n_alphas").(int)
	if _, isCount := o.changed["alphas"].(int); isCount {
		count = o.take("alphas").(int)
	}
	if _, isListed := o.changed["alphas"]; isListed {
		o.take("eps")
		return 0
	}
	return count
}

func (o *options) depth() int {
	if depth, isLimited := o.take("max_depth").(int); isLimited {
		return depth
	}
	return tree.Unlimited
}

// rate returns a learning rate, shaken in a probe. Trees round their samples to
// float32, so this is how a change of the last bits reaches a boosted model.
func (o *options) rate() *float64 {
	return new(number(o.take("learning_rate")) * (1 + float64(o.probe)*0x1p-52))
}

func treeClassifier(o *options, c *tree.Classifier) {
	c.RandomSplits, o.changed["max_features"] = o.take("splitter") == "random", o.get("max_features")
}

func treeRegressor(o *options, c *tree.Regressor) { c.RandomSplits = o.take("splitter") == "random" }

// scoreByPairs gives an SVC the decision function that its decision_function_shape asks for.
func scoreByPairs(_ *run, m *model) {
	if apply := m.apply; m.estimator.given["decision_function_shape"] == "ovo" {
		m.apply = func(r *run, method string, x *data) any {
			return apply(r, strings.Replace(method, "decision_function", "pair_scores", 1), x)
		}
	}
}

// anySearch accepts every way of finding neighbours, since all are exact.
func anySearch[C any](o *options, _ *C) {
	o.take("algorithm")
	o.take("leaf_size")
}

func dummyClassifier(o *options, c *dummy.Classifier) {
	if constant := o.take("constant"); o.get("strategy") == "constant" {
		c.Constant = new(int(o.labels.label(constant)))
	}
	c.RandomState = o.seedIf(o.get("strategy") == "stratified" || o.get("strategy") == "uniform")
}

func dummyRegressor(o *options, c *dummy.Regressor) {
	strategy := o.take("strategy")
	c.Median = strategy == "median"
	for _, name := range []string{"constant", "quantile"} {
		if strategy != name {
			o.take(name)
		}
	}
}

func kMeans(o *options, c *cluster.KMeans) {
	switch o.get("init").(type) {
	case *data, []any:
		c.Centers = toData(o.take("init")).matrix()
		o.take("n_init")
	}
	c.RandomState = o.seedIf(c.Centers == nil)
}

func pca(o *options, c *decomposition.PCA) {
	if _, isShare := o.get("n_components").(float64); isShare {
		c.VarianceShare = number(o.take("n_components"))
	}
	if o.get("svd_solver") == "arpack" && o.get("n_components") == nil { // it would keep all but one
		o.refuse("svd_solver")
	}
	c.RandomState = o.seed(o.get("svd_solver") == "randomized")
}

// noteCloseVariances looks for two components that rounding can turn into each
// other. A direction moves by the covariance's rounding error over the gap to
// the next variance, and scikit-learn forms the covariance before it centres.
func noteCloseVariances(r *run, m *model) {
	r.noteTie(func() string {
		fitted := m.fitted.(*decomposition.PCAModel)
		variances := fitted.ExplainedVariance
		rounding := 0x1p-52 * (floats.Dot(fitted.Mean, fitted.Mean) + variances[0])
		for _, step := range stats.Diff(variances) {
			if rounding >= -step*tolerance*shareOfLargest {
				return "the variances of two components are too close for rounding to tell their directions apart"
			}
		}
		return ""
	})
}
