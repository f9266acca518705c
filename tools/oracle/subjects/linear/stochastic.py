"""Stochastic gradient descent."""

from typing import Any

from sklearn.linear_model import Perceptron, SGDClassifier, SGDRegressor

from ... import samples
from ...batches import fit_batches
from ...case import Case
from ...registry import counterparts, operation
from .classifiers import class_weight
from .fitting import fit, maybe_sparse, parameters, sample_weights

counterparts(__name__, SGDRegressor=SGDRegressor(), SGDClassifier=SGDClassifier(), Perceptron=Perceptron())


def _shared(case: Case, usual_penalty: str | None) -> dict[str, Any]:
    tol = case.option("tol", 1e-3, 1e-3, 1e-2, None)
    return {
        "penalty": case.pick(usual_penalty, "l2", "l1", "elasticnet", None),
        "alpha": case.pick(1e-4, 1e-2),
        "l1_ratio": case.pick(0.15, 0.6),
        "tol": tol,
        "n_iter_no_change": case.pick(5, 2),
        "max_iter": case.option("max_iter", 1000 if tol else 20, 4),
        "fit_intercept": case.pick(True, True, False),
        "shuffle": case.pick(True, True, False),
        "random_state": case.seed(),
    }


@operation(["sklearn.linear_model.SGDRegressor"], fixtures=15)
def sgd_regressor(case: Case) -> None:
    x, y = samples.regression(case)
    losses = "squared_error", "huber", "epsilon_insensitive", "squared_epsilon_insensitive"
    model = SGDRegressor(
        loss=case.pick(*losses),
        epsilon=case.pick(0.1, 1.0),
        learning_rate=case.pick("invscaling", "invscaling", "constant", "adaptive"),
        eta0=case.pick(0.01, 0.001),
        power_t=case.pick(0.25, 0.4),
        **_shared(case, "l2"),
    )
    fit(case, model, maybe_sparse(case, x), y, sample_weights(case, len(y)))
    case.want(iterations=model.n_iter_)


@operation(["sklearn.linear_model.SGDClassifier"], fixtures=20)
def sgd_classifier(case: Case) -> None:
    losses = "hinge", "hinge", "log_loss", "modified_huber", "squared_hinge", "perceptron", "huber"
    schedules = "optimal", "optimal", "invscaling", "constant", "adaptive"
    model = SGDClassifier(
        loss=case.pick(*losses),
        learning_rate=case.pick(*schedules),
        eta0=case.pick(0.01, 0.1),
        **_shared(case, "l2"),
    )
    _classify(case, model)


@operation(["sklearn.linear_model.Perceptron"])
def perceptron(case: Case) -> None:
    _classify(case, Perceptron(eta0=case.pick(1.0, 0.1), **_shared(case, None)))


def _classify(case: Case, model: Any) -> None:
    dense, y = samples.classification(case, case.pick(2, 2, 3, 4))
    x = maybe_sparse(case, dense)
    fit(case, model.set_params(class_weight=class_weight(case, y)), x, y, sample_weights(case, len(y)))
    case.want(iterations=model.n_iter_, labels=case.time("predict", lambda: model.predict(x)))
    if hasattr(model, "predict_proba"):
        case.want(proba=model.predict_proba(x))


@operation(["sklearn.linear_model.SGDRegressor.partial_fit"], fixtures=4)
def partial_regressor(case: Case) -> None:
    x, y = samples.regression(case)
    x /= max(1, abs(x).max() / 3)  # or the descent diverges
    estimator = SGDRegressor(penalty=case.pick("l2", "elasticnet"), random_state=case.seed())
    case.want(coef=parameters(fit_batches(case, estimator, maybe_sparse(case, x), y)))


@operation(
    ["sklearn.linear_model.SGDClassifier.partial_fit", "sklearn.linear_model.Perceptron.partial_fit"],
    fixtures=8,
)
def partial_classifier(case: Case) -> None:
    x, y = samples.classification(case, case.pick(2, 4))
    loss = case.pick("hinge", "log_loss", "perceptron")
    estimator = Perceptron() if loss == "perceptron" else SGDClassifier(loss)
    estimator.set_params(penalty=case.pick("l2", "elasticnet"), random_state=case.seed())
    case.want(coef=parameters(fit_batches(case, estimator, maybe_sparse(case, x), 2 * y - 1)))
