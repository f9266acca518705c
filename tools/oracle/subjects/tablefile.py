"""pandas' readers, for mlref/tablefile."""

import base64
import datetime
import io
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xlwt

from .. import samples
from ..case import Case
from ..registry import operation

WORDS = ["добре", "alfa", "a, b; c", 'say "hi"', "<b>&amp;", "two\nlines", "10", "NA", "naïve", "😀"]


def table(case: Case, large: tuple[int, int]) -> pd.DataFrame:
    """Draws a table with every kind of column, and floats both short and long."""
    x = samples.features(case, large)
    rng, rows = case.rng, len(x)
    mixed: dict[str, Any] = {
        "word": pd.Series(rng.choice(WORDS, rows)).mask(rng.random(rows) < 0.1),
        "year": rng.integers(-5, 2030, rows),
        "flag": rng.random(rows) < 0.4,
        "price": samples.with_missing(case, x[:, 0] * case.pick(1, 1e-7, 1e7), case.pick(0.1, 0.0, 1.0)),
        "count": samples.with_missing(case, np.round(x[:, 1]) + 0.0),
    }
    more = range(x.shape[1] - len(mixed) if case.benchmark else 2)
    return pd.DataFrame(mixed | {f"x{j}": x[:, j] if j % 2 else x[:, j].round(2) for j in more})


def read(case: Case, content: bytes, reader: Callable[[Path], pd.DataFrame]) -> None:
    case.give(file=np.array(base64.b64encode(content).decode(), dtype=object))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        path.write_bytes(content)
        case.want(table=case.time("read", lambda: reader(path)))


@operation(["pandas.read_csv"], "separator, decimal mark and title are detected; encoding", fixtures=8)
def csv(case: Case) -> None:
    t = table(case, (100_000, 50))
    t = case.pick(
        t, t.rename(columns={"x0": "year", "x1": ""}), t.assign(flag=t["flag"].where(t["year"] > 300))
    )
    separator, decimal = case.pick((",", "."), (";", ","), ("\t", "."), ("\t", ","), ("|", "."))
    encoding, ending = case.pick("utf-8", "utf-8-sig", "utf-16"), case.pick("\n", "\r\n")
    title = case.pick("", f"Results, spring term{ending}{ending}")
    text = t.to_csv(
        index=False, sep=separator, decimal=decimal, lineterminator=ending, na_rep=case.pick("", "NaN")
    )
    # pandas' default parser is faster but can miss the nearest float, which is what Go must give.
    precision: Any = None if case.benchmark else "round_trip"
    case.give(exact=precision is not None)
    read(
        case,
        (title + text).encode(encoding),
        lambda path: pd.read_csv(
            path,
            sep=separator,
            decimal=decimal,
            encoding=encoding,
            skiprows=2 * bool(title),
            float_precision=precision,
        ),
    )


@operation(["pandas.read_excel"], ".xlsx; sheet_name", fixtures=3)
def xlsx(case: Case) -> None:
    content = io.BytesIO()
    with pd.ExcelWriter(content, engine="openpyxl") as writer:
        dated(case, table(case, (5_000, 50))).to_excel(writer, sheet_name="Data", index=False)
    read(case, without_timestamps(content), read_excel)


def without_timestamps(workbook: io.BytesIO) -> bytes:
    """Repacks an .xlsx so that a regenerated fixture has the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(workbook) as old, zipfile.ZipFile(content, "w") as new:
        for name in old.namelist():
            if name != "docProps/core.xml":
                new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    return content.getvalue()


@operation(["xlrd.open_workbook"], ".xls; sheet_name", fixtures=3)
def xls(case: Case) -> None:
    t = dated(case, table(case, (20_000, 50)))
    # Strings that outgrow a record are continued in the next.
    t.loc[2, "word"] = case.pick("alfa", "long " * 2000 + "end", "довге " * 2000 + "end")
    book = xlwt.Workbook()
    sheet, date = book.add_sheet("Data"), xlwt.easyxf(num_format_str="DD.MM.YYYY hh:mm")
    rows: list[Any] = [t.columns, *t.itertuples(index=False)]
    for i, row in enumerate(rows):
        for j, value in enumerate(row):
            if isinstance(value, datetime.datetime):
                sheet.write(i, j, value, date)
            elif not pd.isna(value):
                sheet.write(i, j, value)
    book.add_sheet("Notes").write(0, 0, "not the table")
    content = io.BytesIO()
    book.save(content)
    read(case, content.getvalue(), read_excel)


def dated(case: Case, t: pd.DataFrame) -> pd.DataFrame:
    """Turns a column into times. None is at midnight, which Go writes as a bare date."""
    return t.assign(x0=pd.to_datetime(2 * case.rng.integers(10**9, size=len(t)) + 1, unit="s"))


def read_excel(path: Path) -> pd.DataFrame:
    return pd.read_excel(path).astype({"x0": str})
