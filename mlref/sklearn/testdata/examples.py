"""Records calls for the tests to replay, each with the opinion that it must get.

`make fixtures` writes reference.jsonl.gz. For release-1.3.2.jsonl.gz, run this under scikit-learn 1.3.2,
with mlref/sklearn on PYTHONPATH and that file's path as the argument.
"""

import base64
import copy
import gzip
import json
import sys
import warnings
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import sklearn
from scipy import sparse, stats
from sklearn import (
    cluster,
    compose,
    datasets,
    decomposition,
    discriminant_analysis,
    dummy,
    ensemble,
    impute,
    inspection,
    metrics,
    mixture,
    naive_bayes,
    neighbors,
    pipeline,
    svm,
    tree,
    utils,
)
from sklearn import feature_selection as features
from sklearn import linear_model as linear
from sklearn import model_selection as selection
from sklearn import preprocessing as prepare
from sklearn.feature_extraction import DictVectorizer, text

import calls
import record

warnings.simplefilter("ignore")
rng = np.random.default_rng(0)
x = rng.normal(size=(36, 3)).round(3)
amounts = x @ [1.0, -2.0, 0.5] + rng.normal(size=36).round(3)
two = (amounts > 0).astype(int)
three = np.array(["low", "middle", "high"])[np.digitize(amounts, [-1, 1])]
weights = rng.integers(1, 4, size=36).astype(float)
table = pd.DataFrame(
    {"size": x[:, 0], "rooms": rng.integers(1, 4, 36), "town": rng.choice(["A", "Б", "c"], 36)}
)
table.loc[3, "size"] = table.loc[5, "town"] = np.nan
documents = ["the red fox ran", "a red hen ran home", "the fox saw the hen", "red red sky", "home sweet home"]
seed = {"random_state": 1}
lines: list[str] = []
wanted = "confirmed"


def want(opinion: str) -> None:
    """Sets the start of "verdict: cause" for the calls that follow."""
    global wanted
    wanted = opinion


def send(one: bytes) -> None:
    lines.append(json.dumps({"want": wanted, "record": base64.b64encode(one).decode()}))


def use(model, samples, y=None, **fit):  # type: ignore[no-untyped-def]
    model.fit(samples, y, **fit)
    for method in ("predict", "predict_proba", "decision_function", "transform"):
        if hasattr(model, method):
            getattr(model, method)(samples[:6])
    return model


def regressors() -> None:
    descent = {"fit_intercept": False, "positive": True, "tol": 1e-6, "max_iter": 50}
    growth = {"max_depth": 3, "min_samples_leaf": 3, "max_features": 0.7, "ccp_alpha": 0.01, **seed}
    members = [("ridge", linear.Ridge()), ("near", neighbors.KNeighborsRegressor())]
    for model in [
        linear.LinearRegression(fit_intercept=False),
        linear.Ridge(alpha=0),
        linear.Ridge(solver="sag", max_iter=20, **seed),
        linear.RidgeCV(alphas=np.array([0.5, 5]), cv=3),
        linear.Lasso(0.1, **descent),
        linear.ElasticNet(0.1, l1_ratio=0.2, **descent),
        linear.LassoCV(alphas=4, eps=0.1, cv=selection.KFold(3, shuffle=True, **seed)),
        linear.ElasticNetCV(l1_ratio=[0.3, 0.9], alphas=[0.1, 1]),
        linear.SGDRegressor(
            loss="huber", penalty=None, learning_rate="constant", tol=None, max_iter=5, **seed
        ),
        svm.SVR(kernel="poly", degree=2, coef0=1, gamma="auto", epsilon=0.3),
        neighbors.KNeighborsRegressor(3, weights="distance", p=1),
        tree.DecisionTreeRegressor(splitter="random", **growth),
        tree.ExtraTreeRegressor(**growth),
        ensemble.RandomForestRegressor(4, oob_score=True, max_samples=20, **growth),
        ensemble.ExtraTreesRegressor(4, bootstrap=True, **growth),
        ensemble.GradientBoostingRegressor(n_estimators=4, subsample=0.8, max_depth=None, **seed),
        ensemble.BaggingRegressor(linear.Ridge(), 3, max_features=2, bootstrap=False, **seed),
        ensemble.AdaBoostRegressor(n_estimators=3, loss="square", **seed),
        ensemble.StackingRegressor(members, linear.Ridge(), cv=3, passthrough=True),
        dummy.DummyRegressor(strategy="quantile", quantile=0.3),
    ]:
        use(model, x, amounts).score(x, amounts)
    ensemble.VotingRegressor(members, weights=[2, 1]).fit(x, amounts).predict(x[:6])
    use(linear.Ridge(), sparse.csr_matrix(x), amounts, sample_weight=weights)
    use(linear.Ridge(), x.astype(np.float32), amounts[:, None])
    use(linear.Ridge(), x.tolist(), pd.Series(amounts))


def classifiers() -> None:
    scaled = pipeline.make_pipeline(prepare.StandardScaler(), linear.LogisticRegression())
    members = [("scaled", scaled), ("tree", tree.DecisionTreeClassifier(max_depth=2, **seed))]
    for model in [
        linear.LogisticRegression(C=0.5, class_weight={"low": 2}),
        linear.LogisticRegression(solver="saga", l1_ratio=0.5, max_iter=10, **seed),
        linear.SGDClassifier("log_loss", alpha=0.1, class_weight="balanced", n_iter_no_change=2, **seed),
        linear.Perceptron(eta0=0.1, shuffle=False),
        discriminant_analysis.LinearDiscriminantAnalysis(n_components=1),
        svm.SVC(C=2, gamma=0.3, decision_function_shape="ovo", probability=True, **seed),
        svm.LinearSVC(C=0.3, intercept_scaling=2),
        naive_bayes.GaussianNB(priors=[0.2, 0.3, 0.5]),
        naive_bayes.BernoulliNB(binarize=0.2, fit_prior=False),
        neighbors.KNeighborsClassifier(4, metric="chebyshev", algorithm="brute"),
        tree.DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=5, **seed),
        tree.ExtraTreeClassifier(**seed),
        ensemble.RandomForestClassifier(4, max_features=None, class_weight="balanced_subsample", **seed),
        ensemble.ExtraTreesClassifier(4, max_features="log2", **seed),
        ensemble.GradientBoostingClassifier(n_estimators=2, learning_rate=0.5, max_depth=1, **seed),
        ensemble.BaggingClassifier(tree.DecisionTreeClassifier(max_depth=2), 3, max_samples=0.5, **seed),
        ensemble.AdaBoostClassifier(n_estimators=3, learning_rate=0.5, **seed),
        ensemble.StackingClassifier(members, cv=3),
        dummy.DummyClassifier(strategy="constant", constant="low"),
    ]:
        use(model, x, three).score(x, three)
    ensemble.VotingClassifier(members, voting="soft").fit(x, three).predict_proba(x[:6])
    use(linear.LogisticRegression(solver="liblinear", penalty="l1", **seed), x, two == 1)
    use(linear.LogisticRegression(penalty=None), x[:, :1], two)
    use(naive_bayes.MultinomialNB(alpha=0.3), abs(x), two, sample_weight=weights)
    online = linear.SGDClassifier(**seed).partial_fit(x[:1], three[:1], classes=np.unique(three))
    online.partial_fit(x[1:], three[1:]).predict(x)


def transformers() -> None:
    for model in [
        cluster.KMeans(3, n_init=2, init="random", **seed),
        cluster.KMeans(2, init=x[:2]),
        decomposition.PCA(0.8, whiten=True),
        decomposition.TruncatedSVD(1, n_iter=3, **seed),
        mixture.GaussianMixture(2, covariance_type="diag", **seed),
        features.RFE(linear.LogisticRegression(), n_features_to_select=2),
        features.SelectFromModel(linear.Lasso(0.1)),
        features.SelectFromModel(linear.ElasticNetCV(l1_ratio=1, cv=2)),
        features.SelectFromModel(tree.DecisionTreeClassifier(**seed), threshold="median"),
        prepare.MaxAbsScaler(),
        prepare.Normalizer("l1"),
        prepare.Binarizer(threshold=0.5),
        prepare.StandardScaler(with_mean=False),
        prepare.MinMaxScaler((-1, 2)),
        prepare.RobustScaler(quantile_range=(10, 80)),
        prepare.PolynomialFeatures(3, interaction_only=True, include_bias=False),
        prepare.FunctionTransformer(np.exp),
        features.SelectKBest(features.f_regression, k=2),
        features.SelectPercentile(percentile=50),
        pipeline.make_union(decomposition.PCA(1), prepare.MinMaxScaler()),
    ]:
        use(model, x, two)
    for shape, whiten in [((20, 18), False), ((20, 18), True), ((18, 20), False)]:
        approximate = decomposition.PCA(2, whiten=whiten, svd_solver="randomized", **seed)
        approximate.fit_transform(rng.normal(size=shape))
    decomposition.TruncatedSVD(2, n_iter=1, **seed).fit_transform(rng.normal(size=(20, 18)))
    scaler = prepare.StandardScaler()
    scaler.inverse_transform(scaler.fit_transform(x))
    for function in (prepare.scale, prepare.minmax_scale, prepare.robust_scale):
        function(amounts)
    prepare.binarize(prepare.normalize(x), threshold=0.1)
    prepare.StandardScaler().partial_fit(x[:9]).partial_fit(x[9:]).transform(x[:3])
    neighbors.KernelDensity(bandwidth=0.7).fit(x).score(x[:6])
    use(DictVectorizer(sparse=False), [{"town": "A", "size": 2.5}, {"town": "B", "rooms": 3}])
    use(text.CountVectorizer(analyzer="char"), documents)
    for test in (features.f_classif, features.f_regression, features.chi2):
        test(abs(x), two)
    cluster.DBSCAN(1.0, min_samples=3, metric="manhattan").fit_predict(x)
    cluster.AgglomerativeClustering(None, distance_threshold=2.0, linkage="average").fit_predict(x)
    neighbors.NearestNeighbors(n_neighbors=2).fit(x).kneighbors(x[:3], 4)
    encoder = prepare.LabelEncoder()
    encoder.inverse_transform(encoder.fit_transform(three)[:4])
    use(prepare.OneHotEncoder(drop="first", sparse_output=False), table[["town", "rooms"]])
    use(prepare.OrdinalEncoder(categories=[["low", "middle", "high"]]), three[:, None])
    use(text.TfidfVectorizer(stop_words="english", ngram_range=(1, 2), norm="l1", max_df=0.5), documents)
    counts = text.CountVectorizer(min_df=2, binary=True).fit_transform(documents)
    text.TfidfTransformer(sublinear_tf=True, smooth_idf=False).fit_transform(counts)


def composites() -> None:
    towns = pipeline.make_pipeline(
        impute.SimpleImputer(strategy="most_frequent"), prepare.OneHotEncoder(handle_unknown="ignore")
    )
    columns = compose.make_column_transformer(
        (impute.SimpleImputer(strategy="median", add_indicator=True), ["size"]),
        (towns, compose.make_column_selector(dtype_exclude="number")),
        remainder="passthrough",
    )
    whole = use(
        pipeline.Pipeline([("columns", columns), ("model", linear.LogisticRegression())]), table, three
    )
    whole[:-1].transform(table[["town", "rooms", "size"]])
    inspection.permutation_importance(whole, table, three, n_repeats=2, **seed)
    masked = compose.ColumnTransformer([("scale", prepare.StandardScaler(), np.array([False, True, True]))])
    use(masked, x)
    use(compose.ColumnTransformer([("keep", "passthrough", slice(1, None)), ("drop", "drop", [0])]), x)

    grid = {"model__C": np.logspace(-1, 1, 3), "columns__simpleimputer__strategy": ["mean", "median"]}
    search = selection.GridSearchCV(whole, grid, cv=3, scoring="neg_log_loss", return_train_score=True)
    search.fit(table, three).score(table, three)
    search.best_estimator_.predict(table)
    drawn = {"alpha": stats.loguniform(0.01, 10), "fit_intercept": [True, False]}
    selection.RandomizedSearchCV(linear.Ridge(), drawn, n_iter=3, **seed).fit(x, amounts)

    # A step that two pipelines share belongs to the one that was fitted last.
    scaler = prepare.StandardScaler()
    first = pipeline.make_pipeline(scaler, linear.Ridge()).fit(x, amounts)
    pipeline.make_pipeline(scaler, linear.Ridge()).fit(x + 5, amounts)
    first.predict(x)


def validation() -> None:
    for splitter in [
        selection.KFold(3),
        selection.StratifiedKFold(3, shuffle=True, **seed),
        selection.LeaveOneOut(),
        selection.ShuffleSplit(2, test_size=1, **seed),
        selection.StratifiedShuffleSplit(2, train_size=0.5, **seed),
        selection.TimeSeriesSplit(3, gap=1),
    ]:
        splitter.split(x, three)
    selection.train_test_split(table, three, test_size=0.3, stratify=three, **seed)
    utils.shuffle(x, three, **seed)
    model, groups = linear.LogisticRegression(), np.arange(36) % 7
    f2 = metrics.make_scorer(metrics.fbeta_score, beta=2)
    selection.cross_val_score(model, x, two, groups=groups, cv=selection.GroupKFold(3), scoring=f2)
    selection.cross_validate(model, x, two, scoring=["roc_auc", "f1_macro", "neg_brier_score"])
    selection.cross_val_score(naive_bayes.GaussianNB(), x, two, scoring="average_precision")
    selection.cross_val_score(cluster.KMeans(2, **seed), x)
    for method in ("predict", "predict_proba"):
        selection.cross_val_predict(model, x, three, cv=3, method=method)
    selection.learning_curve(linear.Ridge(), x, amounts, train_sizes=[0.5, 1.0], shuffle=True, **seed)
    selection.validation_curve(linear.Ridge(), x, amounts, param_name="alpha", param_range=range(1, 3))


def functions() -> None:
    guesses, scores = np.roll(three, 1), 1 / (1 + np.exp(-x[:, 0]))
    shares = np.exp(x) / np.exp(x).sum(axis=1, keepdims=True)
    for measure in (metrics.accuracy_score, metrics.balanced_accuracy_score, metrics.matthews_corrcoef):
        measure(three, guesses)
    for measure in (metrics.precision_score, metrics.recall_score, metrics.f1_score):
        measure(two, np.roll(two, 1), pos_label=0)
        for average in ("micro", "weighted", None):
            measure(three, guesses, labels=["low", "high"], average=average)
    metrics.accuracy_score(three, guesses, sample_weight=weights)
    metrics.mean_absolute_percentage_error(amounts, x[:, 0], sample_weight=weights)
    metrics.adjusted_rand_score(three, two)
    metrics.fbeta_score(three, guesses, beta=0.5, average="macro")
    metrics.precision_recall_fscore_support(three, guesses)
    metrics.confusion_matrix(three, guesses, labels=["middle", "low"], normalize="true")
    metrics.classification_report(three, guesses, digits=3, target_names=["class 1", "b", "c"])
    metrics.classification_report(three, guesses, output_dict=True)
    for name in ("mean_absolute_error", "mean_squared_error", "root_mean_squared_error", "r2_score"):
        getattr(metrics, name)(amounts, x[:, 0])
    for name in (
        "log_loss",
        "brier_score_loss",
        "roc_auc_score",
        "average_precision_score",
        "precision_recall_curve",
    ):
        getattr(metrics, name)(two, scores)
    metrics.auc(*metrics.roc_curve(three, scores, pos_label="low", drop_intermediate=False)[:2])
    metrics.log_loss(three, shares)
    metrics.roc_auc_score(three, shares, multi_class="ovr", average="weighted")
    metrics.silhouette_score(x, three, metric="cosine")
    metrics.silhouette_samples(x, two)
    metrics.pairwise_distances(x[:4], metric="minkowski", p=3)
    metrics.pairwise_distances_argmin(x, x[:4])
    for name in ("euclidean_distances", "manhattan_distances", "cosine_distances", "cosine_similarity"):
        getattr(metrics.pairwise, name)(x[:4], x[4:7])
    datasets.make_classification(20, 4, n_redundant=0, weights=[0.7], flip_y=0, hypercube=False, **seed)
    datasets.make_regression(10, 3, noise=2, coef=True, **seed)
    datasets.make_blobs([4, 6], centers=[[0, 0], [3, 3]], cluster_std=[1, 2], return_centers=True, **seed)
    datasets.make_moons(10, noise=0.1, shuffle=False, **seed)
    datasets.make_circles(10, factor=0.3, **seed)


def doubts() -> None:
    np.random.seed(3)
    selection.train_test_split(x)
    svm.SVC().fit(x, two)  # It draws a seed that it never uses.
    want("unseeded")
    selection.train_test_split(x)
    use(ensemble.RandomForestClassifier(2), x, two)
    want('unsupported: LogisticRegression(solver="newton-cg")')
    use(linear.LogisticRegression(solver="newton-cg"), x, two)
    want("unsupported: HuberRegressor")
    selection.cross_val_score(
        pipeline.make_pipeline(prepare.StandardScaler(), linear.HuberRegressor()), x, amounts
    )
    want("unsupported: the function or class <lambda>")
    use(prepare.FunctionTransformer(lambda samples: samples), x)
    want("unsupported: too large to copy")
    metrics.auc(np.arange(5_000_000), np.zeros(5_000_000))
    want("unsupported: sample_weight for StandardScaler")
    prepare.StandardScaler().partial_fit(x, sample_weight=weights)
    want("unsupported: a sparse matrix that is too large")
    prepare.Binarizer().fit(sparse.csr_matrix((1_000, 200_000)))
    want("confirmed")
    search = neighbors.NearestNeighbors(n_neighbors=2, algorithm="kd_tree").fit([[0, 1], [0, 1], [1, 1]])
    want("unstable: two neighbours are equally far")
    search.kneighbors()
    want("confirmed")
    model = linear.Ridge().fit(x, amounts)
    want("unsupported: a model that was loaded, copied or changed")
    copy.deepcopy(model).predict(x)
    model.coef_[0] = 0
    model.predict(x)
    want("unstable")
    linear.LogisticRegression().fit(*datasets.load_wine(return_X_y=True))


def old_release() -> None:
    want("departs: coef_ differs")
    linear.LogisticRegression().fit(x, three)
    want('departs: cluster_centers_ differs by * the default n_init of KMeans is not the reference\'s "auto"')
    cluster.KMeans(4, **seed).fit(x)
    want("confirmed")
    cluster.KMeans(4, n_init=10, **seed).fit(x)
    use(prepare.OneHotEncoder(sparse=False), three[:, None])
    use(tree.DecisionTreeClassifier(**seed), x, three)
    metrics.mean_squared_error(amounts, x[:, 0], squared=False)
    area = metrics.make_scorer(metrics.roc_auc_score, needs_threshold=True)
    selection.cross_val_score(svm.SVC(), x, two, scoring=area)


# Times and addresses would change the file on every run.
numbered: dict[int, tuple[int, object]] = {}
vars(record)["id"] = lambda model: numbered.setdefault(id(model), (len(numbered) + 1, model))[0]
vars(record)["time"] = SimpleNamespace(perf_counter=float)
np.random.seed(0)
np.random.rand()
calls.watch(record.Recorder(send))
current = [regressors, classifiers, transformers, composites, validation, functions, doubts]
for part in [old_release] if sklearn.__version__ == "1.3.2" else current:
    part()
Path(sys.argv[1]).write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
