package text

import (
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// TfidfVectorizer is a [CountVectorizer] followed by a [TfidfTransformer], and
// has the settings of both.
type TfidfVectorizer struct {
	Characters   bool
	NoLowercase  bool
	Tokenizer    func(document string) []string
	StopWords    []string
	NGramRange   [2]int
	MinDF, MaxDF Frequency
	MaxFeatures  int
	Binary       bool

	Norm        Norm
	NoIDF       bool
	NoSmoothIDF bool
	SublinearTF bool
}

// A TfidfModel is a fitted [TfidfVectorizer]. Its Terms, Vocabulary and IDF are
// those of its two parts.
type TfidfModel struct {
	*CountModel
	*Weights
}

// Fit learns the vocabulary and the document frequencies.
func (v TfidfVectorizer) Fit(documents mlref.List[string]) (*TfidfModel, error) {
	model, _, err := v.FitTransform(documents)
	return model, err
}

// FitTransform is Fit that also returns the documents' weights.
func (v TfidfVectorizer) FitTransform(documents mlref.List[string]) (_ *TfidfModel, _ *mlref.Matrix, err error) {
	defer check.Named("text.TfidfVectorizer", &err)
	counter := CountVectorizer{
		Characters: v.Characters, NoLowercase: v.NoLowercase, Tokenizer: v.Tokenizer, StopWords: v.StopWords,
		NGramRange: v.NGramRange, MinDF: v.MinDF, MaxDF: v.MaxDF, MaxFeatures: v.MaxFeatures, Binary: v.Binary,
	}
	terms, counted, err := counter.fit(documents)
	if err != nil {
		return nil, nil, err
	}
	counts := counted.matrix(terms.Vocabulary, v.Binary)
	weights, err := TfidfTransformer{v.Norm, v.NoIDF, v.NoSmoothIDF, v.SublinearTF}.fit(counts)
	if err != nil {
		return nil, nil, err
	}
	return &TfidfModel{terms, weights}, weights.apply(counts), nil
}

// Transform returns a sparse row of weights for each document.
func (m *TfidfModel) Transform(documents mlref.List[string]) (_ *mlref.Matrix, err error) {
	defer check.Named("text.TfidfVectorizer", &err)
	counts, err := m.count(documents)
	if err != nil {
		return nil, err
	}
	return m.apply(counts), nil
}
