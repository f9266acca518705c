package text_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/text"
)

func TestOracle(t *testing.T)      { operations.Test(t) }
func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }

var operations = oracle.Operations{
	"count": func(c *oracle.Case) {
		vectorize(c, counter(c), func(m *text.CountModel) []string { return m.Terms })
	},
	"characters": func(c *oracle.Case) {
		v := text.TfidfVectorizer{Characters: true, NGramRange: [2]int(c.Ints("ngram_range"))}
		model, weights, err := v.FitTransform(c.Texts("documents"))
		c.Want("weights", oracle.Must(weights, err))
		c.Want("terms", model.Terms)
	},
	"tfidf": func(c *oracle.Case) {
		v, w := counter(c), weigher(c)
		vectorize(c, text.TfidfVectorizer{
			NoLowercase: v.NoLowercase, Tokenizer: v.Tokenizer, StopWords: v.StopWords, NGramRange: v.NGramRange,
			MinDF: v.MinDF, MaxDF: v.MaxDF, MaxFeatures: v.MaxFeatures, Binary: v.Binary,
			Norm: w.Norm, NoIDF: w.NoIDF, NoSmoothIDF: w.NoSmoothIDF, SublinearTF: w.SublinearTF,
		}, func(m *text.TfidfModel) []string { return m.Terms })
	},
	"weights": func(c *oracle.Case) {
		transformer, counts := weigher(c), c.Matrix("counts")
		weights := oracle.Timed(c, "fit", func() (*text.Weights, error) { return transformer.Fit(counts) })
		c.Want("idf", weights.IDF)
		c.Want("weighted", oracle.Timed(c, "transform", func() (*mlref.Matrix, error) { return weights.Transform(counts) }))
	},
}

func counter(c *oracle.Case) text.CountVectorizer {
	v := text.CountVectorizer{
		NoLowercase: !c.Bool("lowercase"), NGramRange: [2]int(c.Ints("ngram_range")),
		MinDF: frequency(c, "min_df"), MaxDF: frequency(c, "max_df"), MaxFeatures: c.Int("max_features"),
		Binary: c.Bool("binary"),
	}
	if c.Bool("split_at_spaces") {
		v.Tokenizer = strings.Fields
	}
	if c.Has("stop_words") {
		if v.StopWords = c.Texts("stop_words"); v.StopWords[0] == "english" {
			v.StopWords = text.EnglishStopWords()
		}
	}
	return v
}

func frequency(c *oracle.Case, name string) text.Frequency {
	switch {
	case !c.Has(name):
		return text.Frequency{}
	case c.Float(name) < 1:
		return text.Share(c.Float(name))
	}
	return text.Documents(c.Int(name))
}

func weigher(c *oracle.Case) text.TfidfTransformer {
	return text.TfidfTransformer{
		Norm:  map[string]text.Norm{"l2": text.L2, "l1": text.L1, "": text.NoNorm}[c.Text("norm")],
		NoIDF: !c.Bool("use_idf"), NoSmoothIDF: !c.Bool("smooth_idf"), SublinearTF: c.Bool("sublinear_tf"),
	}
}

type documents = mlref.List[string]

func vectorize[M mlref.Transformer[documents, *mlref.Matrix]](
	c *oracle.Case, vectorizer mlref.Learner[documents, M], terms func(M) []string,
) {
	seen, unseen := documents(c.Texts("seen")), documents(c.Texts("unseen"))
	model, err := vectorizer.Fit(seen)
	if c.Want("refused", err != nil); err != nil {
		return
	}
	features := oracle.Timed(c, "fit", func() (*mlref.Matrix, error) {
		_, features, err := compose.FitTransform(vectorizer, seen)
		return features, err
	})
	if c.Has("candidates") && !slices.Equal(terms(model), c.Texts("chosen")) {
		// Other terms are as good only if they are equally frequent.
		candidates, totals := c.Texts("candidates"), c.Ints("totals")
		frequencies := func(terms []string) []int {
			return slices.Sorted(slices.Values(mlref.Map(terms, func(term string) int {
				return totals[slices.Index(candidates, term)]
			})))
		}
		if slices.Equal(frequencies(terms(model)), frequencies(c.Texts("chosen"))) {
			c.Tie("equally frequent terms compete for the last places under max_features")
			return
		}
	}
	c.Want("terms", terms(model))
	c.Want("seen", features)
	c.Want("unseen", oracle.Timed(c, "transform", func() (*mlref.Matrix, error) { return model.Transform(unseen) }))
}
