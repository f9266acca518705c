"""The linear models on matrices as wide and sparse as those of text."""

from sklearn.linear_model import Lasso, LogisticRegression, Ridge, SGDClassifier
from sklearn.svm import LinearSVC

from ...case import Case
from ...registry import operation
from .fitting import fit, word_counts


@operation([], fixtures=3)
def sparse_logistic(case: Case) -> None:
    x, y = word_counts(case)
    fit(case, LogisticRegression(), x, (y > y.mean()).astype(int))


@operation([], fixtures=3)
def sparse_svc(case: Case) -> None:
    x, y = word_counts(case)
    fit(case, LinearSVC(random_state=case.seed()), x, (y > y.mean()).astype(int))


@operation([], fixtures=3)
def sparse_sgd(case: Case) -> None:
    x, y = word_counts(case)
    fit(case, SGDClassifier(random_state=case.seed()), x, (y > y.mean()).astype(int))


@operation([], fixtures=3)
def sparse_ridge(case: Case) -> None:
    fit(case, Ridge(), *word_counts(case))


@operation([], fixtures=3)
def sparse_lasso(case: Case) -> None:
    x, y = word_counts(case)
    fit(case, Lasso(alpha=case.pick(1 / len(y))), x, y)
