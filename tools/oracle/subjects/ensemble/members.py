"""Bagging over every estimator, and over pipelines and searches that hold several seeds."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn import ensemble, linear_model
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ...case import Case
from ...registry import operation
from ...samples import Floats

STUMP = DecisionTreeClassifier(max_depth=2, max_features=1)
STEP = DecisionTreeRegressor(max_depth=1, max_features=1)
CLUSTERS = KMeans(3)
SGD = linear_model.SGDRegressor(max_iter=20)

CLASSIFIERS = {
    "svc": SVC(),
    "balanced_svc": SVC(class_weight="balanced"),
    "gaussian": GaussianNB(var_smoothing=0.01),
    "multinomial": MultinomialNB(),
    "sparse_multinomial": MultinomialNB(),
    "prior": DummyClassifier(),
    "stratified": DummyClassifier(strategy="stratified"),
    "logistic": linear_model.LogisticRegression(),
    "sgd": linear_model.SGDClassifier(),
    "perceptron": linear_model.Perceptron(),
    "discriminant": LinearDiscriminantAnalysis(),
    "neighbors": KNeighborsClassifier(),
    "tree": STUMP,
    "forest": ensemble.RandomForestClassifier(2, max_depth=2),
    "boosting": ensemble.GradientBoostingClassifier(n_estimators=2, max_depth=1, max_features=1),
    "bagging": ensemble.BaggingClassifier(STUMP, 2),
    "default_bagging": ensemble.BaggingClassifier(n_estimators=2),
    "extra": ensemble.ExtraTreesClassifier(2, max_depth=2),
    "liblinear_svc": LinearSVC(loss="hinge"),
    "bernoulli": BernoulliNB(binarize=1.5),
    "labelled": STUMP,
    "scaled_svc": make_pipeline(StandardScaler(), SVC()),
    "selected_tree": make_pipeline(SelectKBest(k=2), STUMP),
    "pca_forest": make_pipeline(PCA(2), ensemble.RandomForestClassifier(2, max_depth=2)),
    "clusters_tree": make_pipeline(PCA(2), CLUSTERS, STUMP),
    "clusters_bagging": make_pipeline(CLUSTERS, ensemble.BaggingClassifier(STUMP, 2)),
    "search": GridSearchCV(STUMP, {"max_depth": [1, 2]}, cv=KFold(2, shuffle=True, random_state=1)),
}

REGRESSORS = {
    "ridge": linear_model.Ridge(),
    "regression": linear_model.LinearRegression(),
    "lasso": linear_model.Lasso(0.05),
    "elastic_net": linear_model.ElasticNet(0.05),
    "sgd": SGD,
    "sparse_sgd": SGD,
    "mean": DummyRegressor(),
    "median": DummyRegressor(strategy="median"),
    "neighbors": KNeighborsRegressor(),
    "tree": STEP,
    "deeper_tree": DecisionTreeRegressor(max_depth=3),
    "forest": ensemble.RandomForestRegressor(2, max_depth=1, max_features=1),
    "boosting": ensemble.GradientBoostingRegressor(n_estimators=2, max_depth=1, max_features=1),
    "bagging": ensemble.BaggingRegressor(SGD, 2),
    "adaboost": ensemble.AdaBoostRegressor(SGD, n_estimators=2),
    "svr": SVR(),
    "ridge_cv": linear_model.RidgeCV(),
    "lasso_cv": linear_model.LassoCV(cv=2),
    "elastic_net_cv": linear_model.ElasticNetCV(cv=2),
    "clusters_elastic_net_cv": make_pipeline(CLUSTERS, linear_model.ElasticNetCV()),
    "clusters_elastic_net": make_pipeline(CLUSTERS, linear_model.ElasticNet(0.05)),
    "clusters_twice": make_pipeline(KMeans(4), PCA(2), CLUSTERS, SGD),
}


def problem(case: Case, large: tuple[int, int] = (2000, 20)) -> tuple[Floats, Floats]:
    """Draws positive features without ties, which are the business of each member's own cases."""
    rows, columns = case.shape(large)
    x = 3 * case.rng.random((rows, max(columns, 3)))
    return x, x @ case.rng.normal(size=x.shape[1]) + case.rng.normal(size=rows)


def _fit(case: Case, kind: Any, members: dict[str, Any], x: Floats, y: Any) -> tuple[Any, Floats]:
    name = list(members)[case.index % len(members)]
    query = 3 * case.rng.random((6, x.shape[1]))
    if name.startswith("sparse"):
        x = csr_array(np.where(x < 1, 0, x))
    case.give(member=name, x=x, y=y, query=query)
    redrawn = case.option("bootstrap_features", name.startswith("sparse"))
    bagging = kind(members[name], n_estimators=3, bootstrap_features=redrawn, random_state=case.seed())
    return case.time("fit", lambda: bagging.set_params(n_jobs=case.jobs).fit(x, y)), query


@operation([], fixtures=len(CLASSIFIERS))
def bagged_classifiers(case: Case) -> None:
    x, signal = problem(case)
    y = np.argsort(np.argsort(signal)) * case.pick(2, 3) // len(x)
    model, query = _fit(case, ensemble.BaggingClassifier, CLASSIFIERS, x, y)
    case.want(proba=model.predict_proba(query))
    if case.option("decides", hasattr(model, "decision_function")):
        case.want(decisions=model.decision_function(query))


@operation([], fixtures=len(REGRESSORS))
def bagged_regressors(case: Case) -> None:
    model, query = _fit(case, ensemble.BaggingRegressor, REGRESSORS, *problem(case))
    case.want(predicted=model.predict(query))
