// Package member replaces the seeds of an ensemble's member, nested ones
// included, in the order in which scikit-learn does.
package member

// seeded gives the name that make_pipeline gives to each estimator with a
// random_state. Some have no RandomState here, as nothing that we implement
// draws from it, but they take their turn at the seeds all the same.
var seeded = map[string]string{
	"cluster.KMeans":                "kmeans",
	"decomposition.PCA":             "pca",
	"decomposition.TruncatedSVD":    "truncatedsvd",
	"dummy.Classifier":              "dummyclassifier",
	"ensemble.AdaBoostClassifier":   "adaboostclassifier",
	"ensemble.AdaBoostRegressor":    "adaboostregressor",
	"ensemble.BaggingClassifier":    "baggingclassifier",
	"ensemble.BaggingRegressor":     "baggingregressor",
	"ensemble.BoostingClassifier":   "gradientboostingclassifier",
	"ensemble.BoostingRegressor":    "gradientboostingregressor",
	"ensemble.ExtraTreesClassifier": "extratreesclassifier",
	"ensemble.ExtraTreesRegressor":  "extratreesregressor",
	"ensemble.ForestClassifier":     "randomforestclassifier",
	"ensemble.ForestRegressor":      "randomforestregressor",
	"linear.ElasticNet":             "elasticnet",
	"linear.ElasticNetCV":           "elasticnetcv",
	"linear.Lasso":                  "lasso",
	"linear.LassoCV":                "lassocv",
	"linear.Logistic":               "logisticregression",
	"linear.Perceptron":             "perceptron",
	"linear.Ridge":                  "ridge",
	"linear.SGDClassifier":          "sgdclassifier",
	"linear.SVC":                    "linearsvc",
	"linear.SGDRegressor":           "sgdregressor",
	"svm.SVC":                       "svc",
	"tree.Classifier":               "decisiontreeclassifier",
	"tree.Regressor":                "decisiontreeregressor",
}
