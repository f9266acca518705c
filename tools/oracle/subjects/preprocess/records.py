"""Features from dicts."""

import json
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer

from ...case import Case
from ...registry import operation


@operation(["sklearn.feature_extraction.DictVectorizer"], fixtures=3)
def dict_vectorizer(case: Case) -> None:
    def record() -> dict[str, Any]:
        whole = {
            "city": f"місто {case.rng.integers(20)}",
            "city size": case.rng.normal(),
            "Rooms": int(case.rng.integers(4)),
            "lift": case.rng.random() < 0.5,
        }
        return {name: value for name, value in whole.items() if case.rng.random() < 0.8}

    records = [record() for _ in range(case.length(large=50_000))]
    model = case.time("fit", lambda: DictVectorizer().fit(records[: len(records) // 2]))
    case.give(records=np.array([json.dumps(each) for each in records], dtype=object))
    case.want(
        features=case.time("transform", lambda: model.transform(records)), names=model.get_feature_names_out()
    )
