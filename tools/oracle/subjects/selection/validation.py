"""Cross-validation, searches and curves, around trees, whose fits leave no rounding to excuse."""

from typing import Any

import numpy as np
from scipy import stats
from sklearn import inspection, model_selection
from sklearn.impute import SimpleImputer
from sklearn.metrics import make_scorer
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ... import samples
from ...case import Case
from ...registry import operation, within
from .splitters import shuffling

LARGE = (20_000, 10)


def _folds(case: Case, splitter: Any) -> Any:
    return splitter(case.option("n_splits", 5, 2, 3), **shuffling(case))


def _cost(truth: samples.Ints, predicted: samples.Ints) -> float:
    return float(5 * (truth > predicted).sum() + (truth < predicted).sum())


@operation(
    within("sklearn.model_selection", "cross_validate cross_val_score") + ["sklearn.metrics.make_scorer"],
    (
        "cv, scoring, return_train_score (`selection.OnTraining`), greater_is_better (`selection.Loss`), "
        "response_method (`selection.Ranking`, `selection.Probability`)"
    ),
)
def cross_validate(case: Case) -> None:
    x, y = samples.classification(case, large=LARGE)
    cv, tree = (
        _folds(case, model_selection.StratifiedKFold),
        DecisionTreeClassifier(max_depth=3, random_state=0),
    )
    scoring = {
        "f1": "f1",
        "accuracy": "accuracy",
        "cost": make_scorer(_cost, greater_is_better=False),
        "auc": "roc_auc",
        "log_loss": "neg_log_loss",
        "brier": "neg_brier_score",
    }
    scores = case.time(
        "twelve_scores",
        lambda: model_selection.cross_validate(
            tree, x, y, cv=cv, scoring=scoring, return_train_score=True, n_jobs=case.jobs
        ),
    )
    one = case.time("one_score", lambda: model_selection.cross_val_score(tree, x, y, cv=cv, n_jobs=case.jobs))
    case.give(x=x, y=y)
    case.want(
        scores=[scores[f"{part}_{name}"] for part in ("test", "train") for name in scoring],
        summary=[one.mean(), one.std()],
    )


@operation(["sklearn.model_selection.cross_val_predict"])
def cross_val_predict(case: Case) -> None:
    x, y = samples.classification(case, case.pick(2, 4), large=LARGE)
    y[3] = case.pick(y[3], -7)  # a class that one fold does not train on
    cv, tree = _folds(case, model_selection.KFold), DecisionTreeClassifier(max_depth=3, random_state=0)

    def predict(method: str) -> Any:
        return model_selection.cross_val_predict(tree, x, y, cv=cv, method=method, n_jobs=case.jobs)

    case.give(x=x, y=y)
    case.want(
        predicted=case.time("predict", lambda: predict("predict")),
        probabilities=case.time("proba", lambda: predict("predict_proba")),
    )


@operation(
    within("sklearn.model_selection", "GridSearchCV ParameterGrid RandomizedSearchCV"),
    "cv, scoring; n_iter and random_state, over lists; as an estimator (`selection.Tuned`)",
)
def search(case: Case) -> None:
    x, y = samples.classification(case, case.pick(2, 3), large=LARGE)
    x = samples.with_missing(case, x)
    pipeline = Pipeline([("fill", SimpleImputer()), ("tree", DecisionTreeClassifier(random_state=0))])
    grid = {
        "tree__min_samples_leaf": case.option("leaves", [1, 5], [2]),
        "tree__max_depth": case.option("depths", [1, 2], [30, 40]),  # the deep ones tie
        "fill__strategy": ["constant", "median"],
    }
    cv, draws = _folds(case, model_selection.StratifiedKFold), case.option("n_iter", None, None, 3, 20)
    if draws:
        searcher = model_selection.RandomizedSearchCV(
            pipeline, grid, n_iter=draws, cv=cv, random_state=case.seed("sample_state")
        )
    else:
        searcher = model_selection.GridSearchCV(pipeline, grid, cv=cv)
    case.time("fit", lambda: searcher.set_params(n_jobs=case.jobs).fit(x, y))
    case.give(x=x, y=y)
    case.want(
        scores=np.transpose([searcher.cv_results_[f"split{i}_test_score"] for i in range(cv.n_splits)]),
        best=searcher.best_index_,
        best_score=searcher.best_score_,
        predicted=searcher.predict(x),
    )
    if case.option("nested", False, False, False, True):
        case.want(nested=model_selection.cross_val_score(searcher, x, y, cv=2))


@operation(within("sklearn.model_selection", "learning_curve validation_curve"))
def curves(case: Case) -> None:
    x, y = samples.regression(case, large=LARGE)
    tree = DecisionTreeRegressor(max_depth=2, random_state=0)
    shared = {"cv": _folds(case, model_selection.KFold), "scoring": "neg_root_mean_squared_error"}
    shares, counts = case.pick((None, None), ([1.0, 0.001, 0.35, 0.351], None), (None, [9, 4, 9]))
    seed = case.option("sizes_state", None, 0, 7)
    sizing: dict[str, Any] = {"shuffle": seed is not None, "random_state": seed}
    if shares or counts:
        sizing["train_sizes"] = shares or counts
    sizes, *learning = case.time(
        "learning", lambda: model_selection.learning_curve(tree, x, y, n_jobs=case.jobs, **shared, **sizing)
    )
    validation = case.time(
        "validation",
        lambda: model_selection.validation_curve(
            tree, x, y, param_name="max_depth", param_range=[1, 2, 3], n_jobs=case.jobs, **shared
        ),
    )
    case.give(x=x, y=y, shares=shares, counts=counts)
    case.want(sizes=sizes, learning=learning, validation=validation)


@operation(["sklearn.metrics.get_scorer"], "the usual names, each a function", fixtures=3)
def ready_scorers(case: Case) -> None:
    x, y = samples.classification(case, large=LARGE)
    amounts = y + case.rng.normal(size=len(y))
    classifier = DecisionTreeClassifier(max_depth=2, random_state=0)
    regressor = DecisionTreeRegressor(max_depth=2, random_state=0)

    def scores(estimator: Any, target: Any, names: str) -> list[Any]:
        found = model_selection.cross_validate(estimator, x, target, cv=3, scoring=names.split())
        return [found[f"test_{name}"] for name in names.split()]

    case.give(x=x, y=y, amounts=amounts)
    case.want(
        classifier=scores(
            classifier,
            y,
            "accuracy balanced_accuracy precision recall f1 f1_macro f1_weighted "
            "roc_auc average_precision neg_log_loss",
        ),
        regressor=scores(
            regressor,
            amounts,
            "r2 neg_mean_absolute_error neg_mean_squared_error neg_root_mean_squared_error",
        ),
        accuracy=classifier.fit(x, y).score(x, y),
        r2=regressor.fit(x, amounts).score(x, amounts),
    )


@operation(
    ["sklearn.model_selection.ParameterSampler"],
    "lists, and SciPy's uniform, loguniform, randint, norm, expon",
    fixtures=3,
)
def distributions(case: Case) -> None:
    loc, scale = case.option("loc", 0.0, -1.5), case.option("scale", 4.0, 0.1, 100.0)
    settings = {
        "uniform": stats.uniform(loc, scale),
        "loguniform": stats.loguniform(1e-3, scale),
        "randint": stats.randint(-2, 11),
        "norm": stats.norm(loc, scale),
        "expon": stats.expon(loc, scale),
        "list": [1, 2, 5],
    }
    count = case.option("n_iter", case.length(large=1000))
    sampler = model_selection.ParameterSampler(settings, count, random_state=case.seed())
    drawn = case.time("draw", lambda: list(sampler))
    case.want(settings=[[candidate[name] for name in sorted(settings)] for candidate in drawn])


@operation(["sklearn.inspection.permutation_importance"], fixtures=3)
def permutation_importance(case: Case) -> None:
    x, y = samples.classification(case, large=LARGE)
    model = DecisionTreeClassifier(max_depth=3, random_state=0).fit(x, y)
    settings = {"n_repeats": case.option("n_repeats", 5, 2), "random_state": case.seed()}
    found = case.time(
        "importances", lambda: inspection.permutation_importance(model, x, y, n_jobs=case.jobs, **settings)
    )
    case.give(x=x, y=y)
    case.want(importances=found.importances)
