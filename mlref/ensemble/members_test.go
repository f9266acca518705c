package ensemble_test

import (
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/bayes"
	"github.com/coursecheck/coursecheck/mlref/cluster"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/decomposition"
	"github.com/coursecheck/coursecheck/mlref/dummy"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/neighbors"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/svm"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

var (
	stump    = tree.Classifier{MaxDepth: 2, MaxFeatures: tree.Count(1)}
	stumps   = ensemble.BaggingClassifier{Estimator: mlref.Any(stump), Estimators: 2}
	sgd      = linear.SGDRegressor{MaxIter: 20}
	scaler   = preprocess.StandardScaler{}
	plane    = decomposition.PCA{Components: 2}
	clusters = cluster.KMeans{Clusters: 3}
)

func search(candidates ...tree.Classifier) mlref.Classifier {
	folds := selection.KFold{Splits: 2, Shuffle: true, RandomState: 1}
	return mlref.Any(selection.Tuned(candidates, folds, selection.Metric(metrics.Accuracy[int])))
}

var classifiers = map[string]mlref.Classifier{
	"svc":                mlref.Any(svm.SVC{}),
	"balanced_svc":       mlref.Any(svm.SVC{Balanced: true}),
	"gaussian":           mlref.Any(bayes.GaussianNB{VarSmoothing: new(0.01)}),
	"multinomial":        mlref.Any(bayes.MultinomialNB{}),
	"sparse_multinomial": mlref.Any(bayes.MultinomialNB{}),
	"prior":              mlref.Any(dummy.Classifier{}),
	"stratified":         mlref.Any(dummy.Classifier{Strategy: dummy.Stratified}),
	"logistic":           mlref.Any(linear.Logistic{}),
	"sgd":                mlref.Any(linear.SGDClassifier{}),
	"perceptron":         mlref.Any(linear.Perceptron{}),
	"discriminant":       mlref.Any(linear.Discriminant{}),
	"neighbors":          mlref.Any(neighbors.Classifier{}),
	"tree":               mlref.Any(&stump),
	"forest":             mlref.Any(ensemble.ForestClassifier{Trees: 2, MaxDepth: 2}),
	"boosting":           mlref.Any(ensemble.BoostingClassifier{Stages: 2, MaxDepth: 1, MaxFeatures: tree.Count(1)}),
	"bagging":            mlref.Any(stumps),
	"default_bagging":    mlref.Any(ensemble.BaggingClassifier{Estimators: 2}),
	"extra":              mlref.Any(ensemble.ExtraTreesClassifier{Trees: 2, MaxDepth: 2}),
	"liblinear_svc":      mlref.Any(linear.SVC{Loss: linear.Hinge}),
	"bernoulli":          mlref.Any(bayes.BernoulliNB{Binarize: 1.5}),
	"labelled":           mlref.Any(compose.Labelled[int](stump)),
	"scaled_svc":         mlref.Any(compose.Pipe(scaler, svm.SVC{})),
	"selected_tree":      mlref.Any(compose.PipeSupervised(preprocess.SelectKBest[int]{K: new(2)}, stump)),
	"pca_forest":         mlref.Any(compose.Pipe(plane, ensemble.ForestClassifier{Trees: 2, MaxDepth: 2})),
	"clusters_tree":      mlref.Any(compose.Pipe(compose.Chain(plane, clusters), stump)),
	"clusters_bagging":   mlref.Any(compose.Pipe(clusters, stumps)),
	"search":             search(tree.Classifier{MaxDepth: 1, MaxFeatures: tree.Count(1)}, stump),
}

var regressors = map[string]mlref.Regressor{
	"ridge":                   mlref.Any(linear.Ridge{}),
	"regression":              mlref.Any(linear.Regression{}),
	"lasso":                   mlref.Any(linear.Lasso{Alpha: new(0.05)}),
	"elastic_net":             mlref.Any(linear.ElasticNet{Alpha: new(0.05)}),
	"sgd":                     mlref.Any(sgd),
	"sparse_sgd":              mlref.Any(sgd),
	"mean":                    mlref.Any(dummy.Regressor{}),
	"median":                  mlref.Any(dummy.Regressor{Median: true}),
	"neighbors":               mlref.Any(neighbors.Regressor{}),
	"tree":                    mlref.Any(tree.Regressor{MaxDepth: 1, MaxFeatures: tree.Count(1)}),
	"forest":                  mlref.Any(ensemble.ForestRegressor{Trees: 2, MaxDepth: 1, MaxFeatures: tree.Count(1)}),
	"boosting":                mlref.Any(ensemble.BoostingRegressor{Stages: 2, MaxDepth: 1, MaxFeatures: tree.Count(1)}),
	"bagging":                 mlref.Any(ensemble.BaggingRegressor{Estimator: mlref.Any(sgd), Estimators: 2}),
	"adaboost":                mlref.Any(ensemble.AdaBoostRegressor{Estimator: mlref.Any(sgd), Estimators: 2}),
	"svr":                     mlref.Any(svm.SVR{}),
	"deeper_tree":             mlref.Any(tree.Regressor{MaxDepth: 3}),
	"ridge_cv":                mlref.Any(linear.RidgeCV{}),
	"lasso_cv":                mlref.Any(linear.LassoCV{CV: selection.KFold{Splits: 2}}),
	"elastic_net_cv":          mlref.Any(linear.ElasticNetCV{CV: selection.KFold{Splits: 2}}),
	"clusters_elastic_net_cv": mlref.Any(compose.Pipe(clusters, linear.ElasticNetCV{})),
	"clusters_elastic_net":    mlref.Any(compose.Pipe(clusters, linear.ElasticNet{Alpha: new(0.05)})),
	"clusters_twice": mlref.Any(
		compose.Pipe(compose.Chain(cluster.KMeans{Clusters: 4}, plane), compose.Pipe(clusters, sgd)),
	),
}

func baggedClassifiers(c *oracle.Case) {
	bagging := ensemble.BaggingClassifier{
		Estimator: classifiers[c.Text("member")], Estimators: 3,
		BootstrapFeatures: c.Bool("bootstrap_features"), RandomState: c.RandomState(),
	}
	x, y, query := c.Matrix("x"), c.Ints("y"), c.Matrix("query")
	model := oracle.Timed(c, "fit", func() (*ensemble.BaggingClassifierModel, error) { return bagging.Fit(x, y) })
	c.Want("proba", oracle.Must(model.PredictProba(query)))
	if c.Bool("decides") {
		c.Want("decisions", oracle.Must(model.DecisionFunction(query)))
	}
}

func baggedRegressors(c *oracle.Case) {
	bagging := ensemble.BaggingRegressor{
		Estimator: regressors[c.Text("member")], Estimators: 3,
		BootstrapFeatures: c.Bool("bootstrap_features"), RandomState: c.RandomState(),
	}
	x, y := c.Matrix("x"), c.Floats("y")
	model := oracle.Timed(c, "fit", func() (*ensemble.BaggingRegressorModel, error) { return bagging.Fit(x, y) })
	c.Want("predicted", oracle.Must(model.Predict(c.Matrix("query"))))
}

func TestRefusedMembers(t *testing.T) {
	refused := func(err error, want string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
	for want, member := range map[string]mlref.Classifier{
		"cluster.KMeans takes no sample weights": mlref.Any(mlref.Unsupervised[int](clusters)),
		"candidates differ in their RandomState": search(stump, tree.Classifier{RandomState: 1}),
		"inside ensemble.VotingClassifier": mlref.Any(ensemble.VotingClassifier{Estimators: []mlref.Classifier{
			mlref.Any(stump),
		}}),
		"which embeds": mlref.Any(struct {
			compose.Pipeline[*mlref.Matrix, int]
		}{compose.Pipe(scaler, stump)}),
	} {
		_, err := ensemble.BaggingClassifier{Estimator: member}.Fit(students, passed)
		refused(err, want)
	}
	columns := compose.Pipe(compose.Columns{compose.Numbers([]string{"hours"}, plane)}, stump)
	_, err := mlref.Reseed(columns, func() uint32 { return 1 })
	refused(err, "inside compose.Columns")

	folds := selection.KFold{Splits: 2}
	_, err = ensemble.BaggingRegressor{Estimator: mlref.Any(linear.RidgeCV{CV: folds})}.Fit(students, mlref.Floats(passed))
	refused(err, "need a nil CV")
	starved := ensemble.BaggingRegressor{Estimator: mlref.Any(linear.LassoCV{CV: folds}), MaxSamples: tree.Count(1)}
	_, err = starved.Fit(students, mlref.Floats(passed))
	refused(err, "fold 0 has no weight")
	_, err = ensemble.BaggingClassifier{Estimator: mlref.Any(svm.SVC{}), MaxSamples: tree.Count(1)}.Fit(students, passed)
	refused(err, "svm.SVC: the weight of class")
}

func TestBaggingLeavesItsEstimatorAlone(t *testing.T) {
	member := &tree.Classifier{RandomState: 7}
	oracle.Must(ensemble.BaggingClassifier{Estimator: mlref.Any(compose.Pipe(scaler, member))}.Fit(students, passed))
	if member.RandomState != 7 {
		t.Errorf("RandomState became %d", member.RandomState)
	}
}
