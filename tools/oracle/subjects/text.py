"""Vectorizers, on documents in several scripts."""

from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer

from ..case import Case
from ..registry import counterparts, operation

counterparts(__name__, TfidfTransformer=TfidfTransformer())

STOP_WORDS = "the The and of however a I"
AWKWARD = (
    "don't e-mail x_1 3.14 ½½ x² памʼять м'яч Ціна ЦІНА ΟΔΟΣ ΣΟΦΟΣ. İstanbul Straße ǅemal café cafe\u0301s"
    " 機械学習 हिन्दी ٣٤ 𝐀𝐁 ok🙂ok ＡＢ"
)


def _corpora(case: Case) -> tuple[list[str], list[str]]:
    """Draws two sets of documents whose words follow Zipf's law."""
    count = case.length(large=10_000) // (3 if case.size == "fixture" else 1)
    distinct, longest = (20_000, 120) if case.benchmark else (20, 14)
    letters = np.array(list("etaoinshrdlucmfwyp"))
    words = ["".join(case.rng.choice(letters, size=case.rng.integers(1, 10))) for _ in range(distinct)]
    words += [word.title() for word in words[::10]] + STOP_WORDS.split()
    if not case.benchmark:
        words += AWKWARD.split()
    vocabulary, weights = case.rng.permutation(words), 1 / np.arange(3, len(words) + 3)
    lengths = case.rng.integers(longest, size=2 * count)
    drawn = case.rng.choice(vocabulary, size=lengths.sum(), p=weights / weights.sum())
    drawn = np.strings.add(drawn, case.rng.choice([" ", " ", " ", " ", ", ", ".\n"], size=len(drawn)))
    documents = ["".join(part).strip() for part in np.split(drawn, lengths.cumsum()[:-1])]
    case.scale = f"{count:,} documents"
    return documents[:count], documents[count:]


def _counting(case: Case) -> dict[str, Any]:
    settings = {
        "lowercase": case.option("lowercase", True, True, False),
        "tokenizer": str.split if case.option("split_at_spaces", False, False, False, True) else None,
        "stop_words": case.option("stop_words", None, "english", ["the", "ціна"]),
        "ngram_range": case.option("ngram_range", (1, 1), (1, 1), (1, 2), (2, 3)),
        "min_df": case.option("min_df", None, None, 2, 0.1),
        "max_df": case.option("max_df", None, None, 4, 0.4),
        "max_features": case.option("max_features", None, None, None, 3, 25),
        "binary": case.option("binary", False, False, True),
    }
    return {name: value for name, value in settings.items() if value is not None}


def _weighing(case: Case) -> dict[str, Any]:
    return {
        "norm": case.option("norm", "l2", "l1", None),
        "use_idf": case.option("use_idf", True, True, False),
        "smooth_idf": case.option("smooth_idf", True, False),
        "sublinear_tf": case.option("sublinear_tf", False, True),
    }


def _vectorize(case: Case, vectorizer_type: Any, **weighing: Any) -> None:
    (seen, unseen), counting = _corpora(case), _counting(case)
    case.give(seen=np.array(seen, dtype=object), unseen=np.array(unseen, dtype=object))
    vectorizer = vectorizer_type(**counting, **weighing)
    try:
        features = case.time("fit", lambda: vectorizer.fit_transform(seen))
    except ValueError:  # the limits leave no term
        case.want(refused=True)
        return
    terms = vectorizer.get_feature_names_out()
    case.want(refused=False, terms=terms, seen=features)
    case.want(unseen=case.time("transform", lambda: vectorizer.transform(unseen)))
    if counting.pop("max_features", None):
        unlimited = CountVectorizer(**counting)
        totals = unlimited.fit_transform(seen).sum(axis=0)
        case.give(chosen=terms, totals=totals, candidates=unlimited.get_feature_names_out())


@operation(["sklearn.feature_extraction.text.CountVectorizer"], fixtures=16)
def count(case: Case) -> None:
    _vectorize(case, CountVectorizer)


@operation(["sklearn.feature_extraction.text.TfidfVectorizer"], fixtures=16)
def tfidf(case: Case) -> None:
    _vectorize(case, TfidfVectorizer, **_weighing(case))


@operation(["sklearn.feature_extraction.text.TfidfTransformer"])
def weights(case: Case) -> None:
    counts = CountVectorizer().fit_transform(_corpora(case)[0])
    counts = case.option("counts", counts, *([] if case.benchmark else [counts.toarray()]))
    model = TfidfTransformer(**_weighing(case))
    case.time("fit", lambda: model.fit(counts))
    case.want(idf=getattr(model, "idf_", np.ones(counts.shape[1])))
    case.want(weighted=case.time("transform", lambda: model.transform(counts)))


@operation([], fixtures=2)
def characters(case: Case) -> None:
    documents = [document + " \u00a0\tend" for document in _corpora(case)[0][:5]]
    vectorizer = TfidfVectorizer(analyzer="char", ngram_range=case.option("ngram_range", (1, 2), (3, 3)))
    case.give(documents=np.array(documents, dtype=object))
    case.want(
        weights=vectorizer.fit_transform(documents), terms=vectorizer.get_feature_names_out().astype(object)
    )
