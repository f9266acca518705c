"""Writes cases for Go to read: gzipped JSON, a case a line, with arrays as base64."""

import base64
import gzip
import json
import warnings
import weakref
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, clone

from record import Record

from .case import Case, Size
from .registry import Operation

VERSION = 1


def draw(operation: Operation, size: Size, count: int, seed: int) -> list[Case]:
    name = zlib.crc32(str(operation).encode())
    cases = [Case(size, index, np.random.default_rng([seed, name, index])) for index in range(count)]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # cases are awkward on purpose
        for case in cases:
            operation.run(case)
    return cases


def write(root: Path, operation: Operation, cases: list[Case]) -> None:
    lines = (
        json.dumps(
            {
                "version": VERSION,
                "given": {name: _encode(value) for name, value in case.given.items()},
                "wanted": {name: _encode(value) for name, value in case.wanted.items()},
            },
            separators=(",", ":"),
        )
        for case in cases
    )
    path = root / operation.package / "testdata" / f"{operation.name}.jsonl.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    level = 0 if cases[0].benchmark else 9
    path.write_bytes(gzip.compress("\n".join(lines).encode(), level, mtime=0))


def _encode(value: Any) -> dict[str, Any] | None:
    if value is None:
        return None
    if isinstance(value, BaseEstimator):
        record = Record(weakref.WeakKeyDictionary(), "", "")
        record.header["owner"] = record.value(clone(value))
        return {
            "kind": "estimator",
            "data": base64.b64encode(record.encoded()).decode(),
            "texts": [repr(value)],
        }
    if isinstance(value, pd.DataFrame):
        columns = [_encode(column) for _, column in value.items()]
        return {"kind": "table", "shape": value.shape, "names": list(map(str, value)), "columns": columns}
    if sparse.issparse(value):
        rows = sparse.csr_array(value).sorted_indices()
        indices = {"starts": _bytes(rows.indptr, "<i8"), "indices": _bytes(rows.indices, "<i8")}
        return {"kind": "sparse", "shape": rows.shape, "data": _bytes(rows.data, "<f8"), **indices}

    array = np.asarray(value)
    if array.dtype.kind == "f":
        return {"kind": "floats", "shape": array.shape, "data": _bytes(array, "<f8")}
    if array.dtype.kind in "iub":
        kind = "bools" if array.dtype.kind == "b" else "ints"
        return {"kind": kind, "shape": array.shape, "data": _bytes(array, "<i8")}
    texts = [None if pd.isna(text) else str(text) for text in array.ravel()]
    return {"kind": "texts", "shape": array.shape, "texts": texts}


def _bytes(array: Any, layout: str) -> str:
    return base64.b64encode(array.astype(layout).tobytes()).decode()
