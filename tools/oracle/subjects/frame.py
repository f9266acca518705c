"""pandas' DataFrame, for mlref/frame."""

from typing import Any

import numpy as np
import pandas as pd

from .. import samples
from ..case import Case
from ..registry import operation, within

WORDS = ["добре", "нове", "Zeta", "alfa", "a, b", 'say "hi"', " lead", "two\nlines", "10", "9"]


def table(case: Case, name: str = "table") -> pd.DataFrame:
    """Draws and gives a table of every kind of column, with gaps, ties and repeated rows."""
    x = samples.features(case)
    rng, rows = case.rng, len(x)
    drawn = pd.DataFrame(
        {
            "word": pd.Series(rng.choice(WORDS[: case.pick(10, 3)], rows)).mask(rng.random(rows) < 0.1),
            "year": rng.integers(-2, case.pick(6, 0), rows),
            "flag": rng.random(rows) < 0.4,
            "price": samples.with_missing(case, x[:, 0], case.pick(0.1, 0.1, 0.0, 0.7, 1.0)),
        }
        | {f"x{j}": x[:, j] for j in range(1, x.shape[1] - 3 if case.benchmark else 2)}
    )
    repeats = np.where(rng.random(rows) < 0.1, rng.integers(rows, size=rows), np.arange(rows))
    drawn = drawn.iloc[repeats].reset_index(drop=True)
    case.give(**{name: drawn})
    return drawn


def keys(case: Case) -> list[str]:
    return case.option("keys", ["word", "year"], ["word"], ["year"], ["flag", "word"], ["x1", "flag"])


@operation(
    within(
        "pandas.DataFrame", "iloc loc head tail drop assign rename query select_dtypes to_numpy round apply"
    )
    + ["pandas.DataFrame"],
    fixtures=4,
)
def select(case: Case) -> None:
    t = table(case)
    rows, mask = case.rng.permutation(len(t))[: len(t) * 4 // 5], case.rng.random(len(t)) < 0.5
    case.give(rows=rows, mask=mask)
    numbers = t.drop(columns="word")
    case.want(
        taken=case.time("take", lambda: t.iloc[rows]),
        filtered=case.time("filter", lambda: t[mask]),
        matrix=case.time("matrix", lambda: np.ascontiguousarray(numbers.to_numpy(float))),
        derived=case.time("derive", lambda: t.assign(year=t["price"] / 3 + t["year"])),
        dear=t.query("price > 0 and flag").head(5),
        rounded=t.rename(columns={"price": "cost"}).select_dtypes("number").round(2).tail(5),
    )


@operation([], fixtures=6)
def sort(case: Case) -> None:
    t, by = table(case), case.option("keys", ["price"], ["word", "price"], ["year"], ["flag", "word", "year"])
    case.want(
        ascending=case.time("sort", lambda: t.sort_values(by, kind="stable")),
        descending=t.sort_values(by, ascending=False, kind="stable"),
    )


@operation(["pandas.DataFrame.sort_values"], "several columns, descending, kind (`StableSortBy`)", fixtures=5)
def default_sort(case: Case) -> None:
    """The sorts whose ties pandas orders alike on every processor."""
    t, by = table(case), case.option("keys", ["word"], ["word"], ["flag"], ["word", "year"])
    case.want(
        ascending=case.time("sort", lambda: t.sort_values(by)), descending=t.sort_values(by, ascending=False)
    )


@operation([], fixtures=4)
def ends(case: Case) -> None:
    t, n = pd.DataFrame({"row": range(7)}), case.option("n", [-3, -9, 0, 9][case.index % 4])
    case.give(table=t)
    case.want(head=t.head(n), tail=t.tail(n))


@operation(within("pandas.Series", "nunique mode"), fixtures=4)
def commonest(case: Case) -> None:
    t, name = table(case), case.option("column", "word", "year", "price")
    case.want(
        nunique=case.time("nunique", t[name].nunique),
        mode=case.time("mode", t[name].mode).to_frame(),
        by_group=t.groupby("flag")[name].nunique().reset_index(name="n"),
    )


@operation(["pandas.DataFrame.pivot_table"], "one index, one column and one statistic", fixtures=5)
def pivot(case: Case) -> None:
    t, (down, across) = table(case), case.option("keys", ["word", "year"], ["flag", "word"], ["year", "flag"])
    how: Any = case.option("aggfunc", "mean", "sum", "count")
    case.want(
        pivoted=case.time("pivot_table", lambda: t.pivot_table("price", down, across, how)).reset_index()
    )


@operation(["pandas.qcut"], "a count or quantiles, labels, duplicates", fixtures=5)
def qcut(case: Case) -> None:
    values = pd.Series(samples.with_missing(case, samples.features(case, large=(1_000_000, 1))[:, 0]))
    q: Any = case.option("q", 4, 3, 7, 10, [0.1, 0.35, 0.9])
    case.give(values=values)
    binned = case.time("qcut", lambda: pd.qcut(values, q, duplicates="drop"))
    case.want(labels=binned.cat.rename_categories(str))


@operation(["pandas.concat"], "rows, with ignore_index", fixtures=5)
def concat(case: Case) -> None:
    top, bottom = table(case, "top"), table(case, "bottom")
    bottom = case.pick(bottom, bottom[["x1", "price"]], bottom.assign(year=bottom["x1"], word="new", more=1))
    case.give(bottom=bottom)
    case.want(stacked=case.time("concat", lambda: pd.concat([top, bottom], ignore_index=True)))


@operation(
    within("pandas.DataFrame", "drop_duplicates duplicated") + within("pandas.Series", "unique value_counts"),
    "subset; tied counts in order of appearance",
    fixtures=6,
)
def distinct(case: Case) -> None:
    t, subset, name = table(case), keys(case), case.option("column", "word", "year", "flag", "price")
    case.time("value_counts", t[name].value_counts)
    case.want(
        kept=case.time("drop_duplicates", t.drop_duplicates),
        duplicated=t.duplicated(subset),
        unique=pd.DataFrame({name: t[name].unique()}),
        counts=t[name].value_counts(sort=False).sort_values(ascending=False, kind="stable").reset_index(),
    )


@operation(
    within("pandas.DataFrame", "groupby agg"), "size, count, sum, mean, median, min, max, std, a function"
)
def group(case: Case) -> None:
    t, by, name = table(case), keys(case), case.option("column", "price", "price", "year", "flag")
    reducers: list[Any] = ["size", "count", "sum", "mean", "median", "min", "max", "std"]
    case.time("mean", lambda: t.groupby(by)[name].mean())
    case.want(
        summary=case.time("agg", lambda: t.groupby(by)[name].agg(reducers)).reset_index(),
        custom=t.groupby(by)[name].agg(lambda part: float(part.sum()) / 2).to_numpy(float),
    )


@operation(["pandas.Series.map"], "a group statistic, with a fallback", fixtures=6)
def lookup(case: Case) -> None:
    train, test = table(case, "train"), table(case, "test")
    by = case.option("keys", ["word", "year"], ["flag", "word"], ["x1", "year"])

    def typical() -> Any:
        medians: Any = train.groupby(by)["price"].median()
        return pd.MultiIndex.from_frame(test[by]).map(medians).fillna(-7.5)

    case.want(typical=case.time("lookup", typical))


@operation(
    within("pandas.Series", "count sum mean std median quantile min max") + ["pandas.DataFrame.describe"],
    "numbers",
)
def describe(case: Case) -> None:
    t = table(case)
    c = t[case.option("column", "price", "year", "x1")]
    case.want(
        described=case.time("describe", t.describe).reset_index(names=""),
        summary=[c.count(), c.sum(), c.mean(), c.std(), c.median(), c.quantile(0.3), c.min(), c.max()],
    )


@operation(within("pandas.DataFrame", "corr corrwith"), "Pearson, over complete pairs")
def correlate(case: Case) -> None:
    t = table(case).drop(columns="word")
    target = pd.Series(samples.with_missing(case, case.rng.normal(size=len(t)), case.pick(0.0, 0.1)))
    case.give(target=target)
    case.want(
        corr=case.time("corr", t.corr).to_numpy(), against=case.time("corrwith", lambda: t.corrwith(target))
    )


@operation(["pandas.DataFrame.merge"], "on, inner, left, right, outer", fixtures=8)
def merge(case: Case) -> None:
    left, right, on = table(case, "left"), table(case, "right"), keys(case)
    right = right[["flag", "word", "year", "x1"]].assign(row=range(len(right)))
    right = case.pick(right.drop_duplicates(on), right.head(12))
    case.give(right=right)
    how: Any = case.option("how", "left", "inner", "right", "outer")
    merged = case.time("merge", lambda: left.merge(right, how=how, on=on))
    if how == "inner" and len(merged) == len(left):
        # At this length pandas assumes one partner a row, and departs from the order that it documents.
        numbered = left.reset_index().merge(right, on=on)
        merged = numbered.sort_values(["index", "row"]).drop(columns="index")
    case.want(merged=merged)


@operation(within("pandas.DataFrame", "fillna dropna isna"), "a constant; subset", fixtures=4)
def missing(case: Case) -> None:
    t = table(case)
    case.want(
        filled=case.time("fillna", lambda: t.fillna({"price": 1.5, "word": "none"})),
        complete=case.time("dropna", t.dropna),
        priced=t.dropna(subset="price"),
        holes=t["word"].isna(),
    )


@operation(
    within("pandas", "get_dummies crosstab"), "columns, drop_first; counts or shares of each row", fixtures=5
)
def categories(case: Case) -> None:
    t, names = table(case), case.option("keys", ["word", "year"], ["flag", "word"], ["year", "flag"])
    down, across = (t[name] for name in names)
    case.want(
        dummies=case.time("get_dummies", lambda: pd.get_dummies(t)),
        reduced=pd.get_dummies(t, columns=names, drop_first=True),
        counts=case.time("crosstab", lambda: pd.crosstab(down, across)).reset_index(),
        shares=pd.crosstab(down, across, normalize="index").reset_index(),
    )


@operation(["pandas.cut"], "edges or a count, labels, right, include_lowest", fixtures=16)
def cut(case: Case) -> None:
    x = samples.features(case, large=(1_000_000, 1))[:, 0]
    values = pd.Series(samples.with_missing(case, x), name="value")
    bins: Any = case.option("bins", 5, 1, 12, [-2, 0, 1, 10], [-np.inf, -0.01234, 1.00001, 1.00002, np.inf])
    count = bins if isinstance(bins, int) else len(bins) - 1
    labels = case.option("labels", None, None, [f"bin {count - k}" for k in range(count)])
    right, lowest = case.option("right", True, False), case.option("include_lowest", False, True)
    case.give(values=values)
    binned = case.time("cut", lambda: pd.cut(values, bins, right, labels, include_lowest=lowest))
    binned = binned.cat.rename_categories(str)
    case.want(
        counts=binned.value_counts(sort=False).sort_values(ascending=False, kind="stable").reset_index()
    )
    case.want(labels=binned, sizes=binned.groupby(binned, observed=True).size().reset_index(name="size"))


@operation(["pandas.DataFrame.sample"], "n, frac, replace", fixtures=4)
def sample(case: Case) -> None:
    t, seed, share = table(case), case.seed(), case.option("share", 0.5, 1.0, 0.25)
    case.want(
        share=case.time("sample", lambda: t.sample(frac=share, random_state=seed)),
        few=t.sample(5, random_state=seed),
        resampled=t.sample(9, replace=True, random_state=seed),
    )


@operation(["pandas.DataFrame.to_csv"], "without the index", fixtures=5)
def csv(case: Case) -> None:
    t = table(case)
    t["x1"] *= case.pick(1, 10.0 ** case.rng.integers(-20, 20, len(t)), np.inf)
    t = case.pick(t, t, t[["price"]], t.rename(columns={"x1": "a,b"})).head(20_000)
    case.give(table=t)
    case.scale = f"{len(t):,} × {t.shape[1]}"
    case.want(text=np.array(case.time("to_csv", lambda: t.to_csv(index=False)), dtype=object))
