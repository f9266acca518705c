package text

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// CountVectorizer learns a vocabulary, and counts its terms in each document.
type CountVectorizer struct {
	// Characters makes the terms n-grams of characters, as analyzer="char" does.
	// The Tokenizer and the StopWords then have no effect.
	Characters  bool
	NoLowercase bool
	// Tokenizer splits a document, already in lower case, into words, and must be
	// safe for concurrent use. It stands for token_pattern too. Nil means \b\w\w+\b.
	Tokenizer   func(document string) []string
	StopWords   []string  // dropped before n-grams are formed
	NGramRange  [2]int    // the fewest and most words in a term; the zero value means 1 and 1
	MinDF       Frequency // keep terms in at least this many documents
	MaxDF       Frequency // keep terms in at most this many documents
	MaxFeatures int       // keep only the most frequent terms; 0 means all
	Binary      bool      // count a term once in a document
}

// A Frequency is a number of documents or a share of them, as an int or a
// float is in scikit-learn. The zero value sets no limit.
type Frequency struct {
	amount       float64
	set, isShare bool
}

// Documents is a frequency of n documents.
func Documents(n int) Frequency { return Frequency{float64(n), true, false} }

// Share is a frequency from 0, no document, to 1, all.
func Share(share float64) Frequency { return Frequency{share, true, true} }

func (f Frequency) valid() bool {
	if f.isShare {
		return f.amount >= 0 && f.amount <= 1
	}
	return !f.set || f.amount >= 1
}

func (f Frequency) among(documents, unset int) float64 {
	switch {
	case !f.set:
		return float64(unset)
	case f.isShare:
		return f.amount * float64(documents)
	}
	return f.amount
}

// A CountModel is a fitted [CountVectorizer].
type CountModel struct {
	Terms      []string       // the name of each column
	Vocabulary map[string]int // the column of each term

	analyzer analyzer
	binary   bool
}

// Fit learns the vocabulary.
func (v CountVectorizer) Fit(documents mlref.List[string]) (_ *CountModel, err error) {
	defer check.Named("text.CountVectorizer", &err)
	model, _, err := v.fit(documents)
	return model, err
}

// FitTransform is Fit that also returns the documents' counts.
func (v CountVectorizer) FitTransform(documents mlref.List[string]) (_ *CountModel, _ *mlref.Matrix, err error) {
	defer check.Named("text.CountVectorizer", &err)
	model, counted, err := v.fit(documents)
	if err != nil {
		return nil, nil, err
	}
	return model, counted.matrix(model.Vocabulary, model.binary), nil
}

// Transform returns a sparse row of counts for each document.
func (m *CountModel) Transform(documents mlref.List[string]) (_ *mlref.Matrix, err error) {
	defer check.Named("text.CountVectorizer", &err)
	return m.count(documents)
}

func (m *CountModel) count(documents []string) (*mlref.Matrix, error) {
	counted, err := m.analyzer.read(documents)
	if err != nil {
		return nil, err
	}
	return counted.matrix(m.Vocabulary, m.binary), nil
}

func (v CountVectorizer) fit(documents []string) (*CountModel, corpus, error) {
	words := cmp.Or(v.NGramRange, [2]int{1, 1})
	switch {
	case words[0] < 1 || words[0] > words[1]:
		return nil, nil, fmt.Errorf("NGramRange is %v, but must rise from at least 1", words)
	case !v.MinDF.valid() || !v.MaxDF.valid():
		return nil, nil, errors.New("MinDF and MaxDF must be at least 1 document, or a share from 0 to 1")
	case v.MaxFeatures < 0:
		return nil, nil, fmt.Errorf("MaxFeatures is %d, but must not be negative", v.MaxFeatures)
	}
	model := &CountModel{binary: v.Binary}
	model.analyzer = analyzer{v.Characters, v.NoLowercase, v.Tokenizer, map[string]bool{}, words[0], words[1]}
	for _, word := range v.StopWords {
		model.analyzer.stopWords[word] = true
	}
	counted, err := model.analyzer.read(documents)
	if err != nil {
		return nil, nil, err
	}
	if model.Terms, err = v.choose(counted.usages(), len(documents)); err != nil {
		return nil, nil, err
	}
	model.Vocabulary = make(map[string]int, len(model.Terms))
	for column, term := range model.Terms {
		model.Vocabulary[term] = column
	}
	return model, counted, nil
}

// choose keeps the terms within the limits, in order.
func (v CountVectorizer) choose(terms []usage, documents int) ([]string, error) {
	if len(terms) == 0 {
		return nil, errors.New("the documents have no terms, or only stop words")
	}
	least, most := v.MinDF.among(documents, 1), v.MaxDF.among(documents, documents)
	terms = slices.DeleteFunc(terms, func(u usage) bool {
		return float64(u.documents) < least || float64(u.documents) > most
	})
	if len(terms) == 0 {
		return nil, fmt.Errorf("no term is in at least %g and at most %g documents, as MinDF and MaxDF ask", least, most)
	}
	if v.MaxFeatures > 0 && len(terms) > v.MaxFeatures {
		byFrequency := stats.ArgSort(mlref.Map(terms, func(u usage) int {
			if v.Binary {
				return -u.documents
			}
			return -u.total
		}))
		terms = mlref.Take(terms, stats.Sort(byFrequency[:v.MaxFeatures]))
	}
	// A term is part of a document, and would keep all of it in memory unless copied.
	return mlref.Map(terms, func(u usage) string { return strings.Clone(u.term) }), nil
}
