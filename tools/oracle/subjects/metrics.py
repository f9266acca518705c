"""Scores of labels, numbers, rankings and probabilities."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit, softmax
from sklearn import metrics

from ..case import Case
from ..registry import operation, within
from ..samples import Floats, Ints


def _want_each(case: Case, truth: Any, predicted: Any, **by_name: Callable[..., Any]) -> None:
    for name, metric in by_name.items():
        case.want(**{name: case.time(name, partial(metric, truth, predicted))})


def _labels(case: Case, classes: Ints) -> tuple[Ints, Ints]:
    """Draws true labels and predictions, which may be perfect, constant or of a class that never occurs."""
    n = case.length()
    truth = case.rng.choice(classes[: len(classes) - case.pick(0, 0, 0, 1)], n)
    predicted = np.where(case.rng.random(n) < case.pick(0.3, 0.9, 0.0), case.rng.choice(classes, n), truth)
    predicted = case.pick(predicted, predicted, predicted, np.full(n, classes[0]))
    case.give(truth=truth, predicted=predicted)
    return truth, predicted


def _scored(case: Case) -> tuple[Ints, Floats]:
    """Draws two classes and probabilities, which may be tied or certain."""
    n = case.length()
    positive = case.rng.random(n) < case.pick(0.3, 0.05, 0.8)
    positive[:2] = True, False
    scores = expit(case.rng.normal(positive - 0.5) * case.pick(1, 40))
    truth, scores = np.where(positive, 1, case.pick(0, -1)), scores.round(case.pick(16, 2, 1))
    case.give(truth=truth, scores=scores)
    return truth, scores


@operation(within("sklearn.metrics", "accuracy_score precision_score recall_score f1_score fbeta_score"))
def binary(case: Case) -> None:
    negative = case.pick(0, -1, 2)
    truth, predicted = _labels(case, np.array([negative, 1]))
    _want_each(
        case,
        truth,
        predicted,
        accuracy=metrics.accuracy_score,
        precision=metrics.precision_score,
        recall=metrics.recall_score,
        f1=metrics.f1_score,
    )
    case.want(
        cells=metrics.confusion_matrix(truth, predicted, labels=[negative, 1]),
        fbeta=metrics.fbeta_score(truth, predicted, beta=case.option("beta", 2.0, 0.5, 0.3)),
        specificity=metrics.recall_score(truth, predicted, pos_label=negative),
    )


@operation(
    within(
        "sklearn.metrics",
        "confusion_matrix classification_report precision_recall_fscore_support "
        "balanced_accuracy_score matthews_corrcoef",
    )
)
def multiclass(case: Case) -> None:
    classes = np.arange(case.pick(3, 2, 5, 12)) * case.pick(1, -7, 10**9)
    truth, predicted = _labels(case, classes)
    _want_each(
        case,
        truth,
        predicted,
        balanced_accuracy=metrics.balanced_accuracy_score,
        matthews=metrics.matthews_corrcoef,
        macro_f1=partial(metrics.f1_score, average="macro"),
        confusion=metrics.confusion_matrix,
    )
    chosen = list(dict.fromkeys([classes[-1], 99, truth[0]]))
    case.give(chosen=chosen)
    report = case.time("report", lambda: metrics.classification_report(truth, predicted, output_dict=True))
    accuracy = report.pop("accuracy")
    micro = [*metrics.precision_recall_fscore_support(truth, predicted, average="micro")[:3], len(truth)]
    macro, weighted = report["macro avg"], report["weighted avg"]
    case.want(
        chosen_confusion=metrics.confusion_matrix(truth, predicted, labels=chosen),
        labels=np.union1d(truth, predicted),
        report=[*(list(row.values()) for row in report.values()), micro],
        averages=[accuracy, macro["precision"], macro["recall"], weighted["precision"], weighted["f1-score"]],
    )


@operation(
    within("sklearn.metrics", "mean_absolute_error mean_squared_error root_mean_squared_error r2_score")
)
def regression(case: Case) -> None:
    n = case.length()
    truth = case.rng.normal(size=n) * case.pick(1, 1e4, 0) + case.pick(0, 1024)
    predicted = truth + case.rng.normal(size=n) * case.pick(0.5, 30, 0)
    case.give(truth=truth, predicted=predicted)
    _want_each(
        case,
        truth,
        predicted,
        mae=metrics.mean_absolute_error,
        mse=metrics.mean_squared_error,
        rmse=metrics.root_mean_squared_error,
        r2=metrics.r2_score,
    )


@operation(within("sklearn.metrics", "log_loss brier_score_loss roc_auc_score average_precision_score"))
def scores(case: Case) -> None:
    _want_each(
        case,
        *_scored(case),
        log_loss=metrics.log_loss,
        brier=metrics.brier_score_loss,
        auc=metrics.roc_auc_score,
        average_precision=metrics.average_precision_score,
    )


@operation(within("sklearn.metrics", "roc_curve precision_recall_curve auc"))
def curves(case: Case) -> None:
    truth, scores = _scored(case)
    drop = case.option("drop_intermediate", True, False)
    roc = case.time("roc", lambda: metrics.roc_curve(truth, scores, drop_intermediate=drop))
    curve = case.time("precision_recall", lambda: metrics.precision_recall_curve(truth, scores))
    top = truth[np.argsort(-scores, kind="stable")[: case.option("k", 10, 1, 1000)]] == 1
    case.want(
        roc=np.concatenate(roc),
        precision_recall=np.concatenate(curve),
        area=case.time("area", lambda: metrics.auc(curve[1], curve[0])),
        at_k=[top.mean(), top.sum() / (truth == 1).sum()],
    )


@operation(within("sklearn.metrics", "log_loss brier_score_loss roc_auc_score"))
def probabilities(case: Case) -> None:
    n, count = case.length(200_000), case.pick(3, 4, 7)
    classes, codes = np.arange(count) * case.pick(1, 5) - case.pick(0, 3), case.rng.integers(count, size=n)
    codes[:count] = range(count)
    logits = (case.rng.normal(size=(n, count)) + np.eye(count)[codes]).round(case.pick(16, 0))
    truth, probabilities = classes[codes], softmax(logits * case.pick(1, 30), axis=1)
    case.give(truth=truth, probabilities=probabilities, classes=classes)
    _want_each(
        case,
        truth,
        probabilities,
        log_loss=metrics.log_loss,
        brier=metrics.brier_score_loss,
        auc_ovr=partial(metrics.roc_auc_score, multi_class="ovr"),
        auc_ovo=partial(metrics.roc_auc_score, multi_class="ovo"),
        auc_weighted=partial(metrics.roc_auc_score, multi_class="ovr", average="weighted"),
    )


@operation(["sklearn.metrics.mean_absolute_percentage_error"], fixtures=3)
def percentage_error(case: Case) -> None:
    truth, predicted = case.rng.normal(size=(2, case.length())).round(case.pick(16, 0))
    case.give(truth=truth, predicted=predicted)
    _want_each(case, truth, predicted, mape=metrics.mean_absolute_percentage_error)


@operation(["sklearn.metrics.adjusted_rand_score"], fixtures=5)
def adjusted_rand(case: Case) -> None:
    _want_each(case, *_labels(case, np.arange(case.pick(5, 2, 40))), index=metrics.adjusted_rand_score)


@operation([], fixtures=4)
def weighted(case: Case) -> None:
    """The metrics with a sample_weight."""
    truth, scores = _scored(case)
    classes, weights = np.unique(truth), case.rng.random(len(truth)).round(case.pick(16, 0))
    weights[:2] = 0.5
    predicted, three = classes[(scores > 0.5).astype(int)], case.rng.integers(3, size=len(truth))
    case.give(weights=weights, predicted=predicted, three=three, classes=classes)

    def want(against: Any, **by_name: Callable[..., Any]) -> None:
        weighed = {name: partial(metric, sample_weight=weights) for name, metric in by_name.items()}
        _want_each(case, truth, against, **weighed)

    want(scores, mae=metrics.mean_absolute_error, mape=metrics.mean_absolute_percentage_error)
    want(scores, mse=metrics.mean_squared_error, rmse=metrics.root_mean_squared_error, r2=metrics.r2_score)
    want(scores, log_loss=metrics.log_loss, brier=metrics.brier_score_loss, auc=metrics.roc_auc_score)
    want(predicted, accuracy=metrics.accuracy_score, precision=metrics.precision_score)
    want(predicted, recall=metrics.recall_score, f1=metrics.f1_score)
    case.want(
        confusion=metrics.confusion_matrix(truth, three, sample_weight=weights),
        averages=[
            metrics.precision_recall_fscore_support(truth, three, average=how, sample_weight=weights)[:3]
            for how in ("macro", "weighted", "micro")
        ],
    )
