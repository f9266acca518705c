"""Naive Bayes classifiers."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB

from .. import samples
from ..batches import fit_batches
from ..case import Case
from ..registry import counterparts, operation

counterparts(__name__, GaussianNB=GaussianNB(), MultinomialNB=MultinomialNB(), BernoulliNB=BernoulliNB())


def _problem(case: Case) -> tuple[samples.Floats, samples.Ints, Any]:
    classes = case.pick(3, 2, 4)
    x, y = samples.classification(case, classes)
    priors = case.pick(None, None, case.rng.dirichlet(np.ones(classes)))
    return x, 3 * y - 2, priors


def _fit(case: Case, model: Any, x: Any, y: samples.Ints, partial: bool) -> Any:
    if partial:
        model = fit_batches(case, model, x, y)
    else:
        case.give(estimator=model, x=x, y=y)
        weights = samples.sample_weights(case, len(y))
        case.time("fit", lambda: model.fit(x, y, sample_weight=weights))
    case.want(proba=case.time("proba", lambda: model.predict_proba(x)))
    case.want(labels=case.time("predict", lambda: model.predict(x)))
    return model


@operation(["sklearn.naive_bayes.GaussianNB"])
def gaussian(case: Case) -> None:
    _gaussian(case, partial=False)


@operation(["sklearn.naive_bayes.GaussianNB.partial_fit"], fixtures=5)
def partial_gaussian(case: Case) -> None:
    _gaussian(case, partial=True)


def _gaussian(case: Case, partial: bool) -> None:
    x, y, priors = _problem(case)
    smoothing = case.pick(1e-9, 1e-9, 1e-2)
    model = _fit(case, GaussianNB(priors=priors, var_smoothing=smoothing), x, y, partial)
    case.want(theta=model.theta_, var=model.var_, prior=model.class_prior_, epsilon=model.epsilon_)


@operation(["sklearn.naive_bayes.MultinomialNB"])
def multinomial(case: Case) -> None:
    x, y, priors = _problem(case)
    _count(case, MultinomialNB(class_prior=priors), np.abs(x), y)


@operation([])
def sparse(case: Case) -> None:
    x, y, priors = _problem(case)
    _count(case, MultinomialNB(class_prior=priors), csr_array(np.floor(np.abs(x))), y)


@operation(["sklearn.naive_bayes.MultinomialNB.partial_fit"], fixtures=3)
def partial_multinomial(case: Case) -> None:
    x, y, priors = _problem(case)
    _count(case, MultinomialNB(class_prior=priors), np.abs(x), y, partial=True)


@operation(["sklearn.naive_bayes.BernoulliNB"])
def bernoulli(case: Case) -> None:
    _bernoulli(case, partial=False)


@operation(["sklearn.naive_bayes.BernoulliNB.partial_fit"], fixtures=3)
def partial_bernoulli(case: Case) -> None:
    _bernoulli(case, partial=True)


def _bernoulli(case: Case, partial: bool) -> None:
    x, y, priors = _problem(case)
    threshold = case.pick(0.0, 0.0, 0.5, None)
    x = (x > 0).astype(np.float64) if threshold is None else x
    x = csr_array(np.maximum(x, 0)) if case.pick(False, True) else x
    _count(case, BernoulliNB(binarize=threshold, class_prior=priors), x, y, partial)


def _count(case: Case, estimator: Any, x: Any, y: samples.Ints, partial: bool = False) -> None:
    alpha, fit_prior = case.pick(1.0, 0.01, 10.0), case.pick(True, False)
    model = _fit(case, estimator.set_params(alpha=alpha, fit_prior=fit_prior), x, y, partial)
    case.want(feature_count=model.feature_count_, feature_log_prob=model.feature_log_prob_)
    case.want(class_log_prior=model.class_log_prior_)
