"""Records scikit-learn calls that nobody here wrote: its docstrings, its tests, and default estimators."""

import contextlib
import doctest
import inspect
import math
import os
import pkgutil
import random
import re
import struct
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import sklearn
from sklearn import base, datasets, model_selection

import calls
import record

# A loop in one test must not outweigh the other tests, nor one large array fill the disk.
MOST_CALLS_A_CASE = 20
MOST_CELLS = 500_000
# Most of scikit-learn's tests repeat with many parameters. This many of each are drawn.
VARIANTS_A_TEST = 2
# A test makes no new call after this much processor time, which keeps the slow few from taking most of it.
SECONDS_A_TEST = 0.1
SPLITS = 8

TEST_MODULES = """
    cluster:dbscan,hierarchical,k_means compose:column_transformer datasets:samples_generator
    decomposition:pca,truncated_svd ensemble:bagging,forest,gradient_boosting,stacking,voting,weight_boosting
    feature_extraction:dict_vectorizer,text feature_selection:chi2,feature_select,from_model,rfe impute:impute
    linear_model:base,coordinate_descent,logistic,perceptron,ridge,sgd mixture:gaussian_mixture
    metrics:classification,pairwise,ranking,regression,score_objects metrics.cluster:supervised,unsupervised
    model_selection:search,split,validation neighbors:kde,neighbors
    preprocessing:data,encoders,label,polynomial svm:sparse,svm tree:tree
    :discriminant_analysis,dummy,naive_bayes,pipeline
"""
DOWNLOADS = re.compile(r"fetch_|raccoon|urlopen")


class Enough(BaseException):
    """Ends a case that has had its share of calls or of time."""


class Cases:
    """Writes the calls of each case to a file of its own, for tools/oracle/replay."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.recorder: record.Recorder | None = None
        self.records: list[bytes] = []
        self.deadline = 0.0
        record.MOST_CELLS = MOST_CELLS
        calls.watch(self.observe)

    def observe(self, call: calls.Call, proceed: Callable[[], Any]) -> Any:
        if self.recorder is None:
            return proceed()
        if len(self.records) == MOST_CALLS_A_CASE or time.process_time() > self.deadline:
            raise Enough
        return self.recorder(call, proceed)

    @contextlib.contextmanager
    def case(self, name: str, seconds: float = math.inf) -> Iterator[None]:
        self.records, self.deadline = [], time.process_time() + seconds
        self.recorder = record.Recorder(self.records.append)
        try:
            with contextlib.suppress(Enough):
                yield
        finally:
            self.recorder = None
            if self.records:
                path = self.folder / re.sub(r"[^\w.\[\]-]", "_", name)[:200]
                path.write_bytes(b"".join(struct.pack("<I", len(one)) + one for one in self.records))


def docstrings(cases: Cases, seed: int, names: list[str]) -> None:
    for name in names:
        examples = doctest.DocTestParser().get_examples(pkgutil.resolve_name(name).__doc__)
        if any(DOWNLOADS.search(example.source) for example in examples):
            continue
        variables: dict[str, Any] = {}
        with cases.case(name):
            for example in examples:
                if not example.exc_msg and not example.options.get(doctest.SKIP):
                    with contextlib.suppress(ImportError, NameError):  # some draw with matplotlib
                        exec(example.source, variables)


def defaults(cases: Cases, seed: int, names: list[str]) -> None:
    """Fits each estimator with its defaults on the built-in data sets, unscaled, over many splits."""
    classes = [datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer]
    tables = {load.__name__: load(return_X_y=True) for load in classes}
    tables["load_iris_sepals"] = tables["load_iris"][0][:, :2], tables["load_iris"][1]
    diabetes = {"load_diabetes": datasets.load_diabetes(return_X_y=True, scaled=False)}
    for name in names:
        kind = pkgutil.resolve_name(name)
        if not hasattr(kind, "fit") or not _takes_numbers_alone(kind):
            continue
        for table, (x, y) in (diabetes if base.is_regressor(kind()) else tables).items():
            for split_seed in np.random.default_rng(seed).integers(2**31, size=SPLITS).tolist():
                train, test, y_train, _ = model_selection.train_test_split(x, y, random_state=split_seed)
                model = kind()
                if "random_state" in model.get_params():
                    model.set_params(random_state=split_seed)
                with cases.case(f"{kind.__name__}.{table}[{split_seed}]"):
                    model.fit(train, y_train)
                    for method in ("predict", "predict_proba", "transform"):
                        if hasattr(model, method):
                            getattr(model, method)(test)


def _takes_numbers_alone(kind: Any) -> bool:
    needs_arguments = any(p.default is p.empty for p in inspect.signature(kind).parameters.values())
    return not needs_arguments and not re.search("Encoder|Vectorizer|Label", kind.__name__)


def test_modules() -> list[str]:
    groups = [group.split(":") for group in TEST_MODULES.split()]
    return [
        f"{package}.tests.test_{name}".lstrip(".") for package, names in groups for name in names.split(",")
    ]


def tests(cases: Cases, seed: int, modules: list[str]) -> None:
    class Plugin:
        @pytest.hookimpl(tryfirst=True)
        def pytest_collection_modifyitems(self, items: list[Any]) -> None:
            variants = defaultdict(list)
            for item in items:
                # A test that patches scikit-learn no longer shows what scikit-learn does.
                if not any(DOWNLOADS.search(name) or name == "monkeypatch" for name in item.fixturenames):
                    variants[item.function].append(item)
            draw = random.Random(seed).sample
            items[:] = [one for all in variants.values() for one in draw(all, min(len(all), VARIANTS_A_TEST))]

        @pytest.hookimpl(wrapper=True)
        def pytest_runtest_call(self, item: Any) -> Any:
            with cases.case(f"{item.path.stem}.{item.name}", SECONDS_A_TEST):
                return (yield)

    os.environ["SKLEARN_SKIP_NETWORK_TESTS"] = "1"
    paths = [str(Path(sklearn.__path__[0], *module.split(".")).with_suffix(".py")) for module in modules]
    plugins = ["-p", "no:cacheprovider", "-p", "no:nbval"]
    status = pytest.main(["--assert=plain", "--tb=no", "-c", os.devnull, *plugins, *paths], [Plugin()])
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        raise RuntimeError(f"pytest ended with {status!r} on {modules}")


def collect(
    source: Callable[[Cases, int, list[str]], None], folder: Path, seed: int, names: list[str]
) -> None:
    """Records a source in a process of its own, since watching scikit-learn cannot be undone."""
    os.chdir(folder)
    with (
        open(os.devnull, "w") as nowhere,
        contextlib.redirect_stdout(nowhere),
        warnings.catch_warnings(action="ignore"),
    ):
        source(Cases(folder), seed, names)
