package preprocess

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
)

// A Record is one sample's features by name, as in a Python dict. A value is a
// float64, an int, a bool, a string or a []string.
type Record = map[string]any

// DictVectorizer makes a feature of each name that has numbers, and an
// indicator "name=value" of each text. What a record lacks is 0.
type DictVectorizer struct {
	NoSparse bool // give a dense matrix
}

// A DictVectorizerModel is a fitted [DictVectorizer].
type DictVectorizerModel struct {
	FeatureNames []string       // sorted
	Vocabulary   map[string]int // the column of each

	dense bool
}

// Fit learns the features' names.
func (d DictVectorizer) Fit(records mlref.List[Record]) (_ *DictVectorizerModel, err error) {
	defer check.Named("preprocess.DictVectorizer", &err)
	if len(records) == 0 {
		return nil, errors.New("no samples")
	}
	m := &DictVectorizerModel{Vocabulary: map[string]int{}, dense: d.NoSparse}
	for i, record := range records {
		if err := eachFeature(i, record, func(name string, _ float64) { m.Vocabulary[name] = 0 }); err != nil {
			return nil, err
		}
	}
	m.FeatureNames = slices.Sorted(maps.Keys(m.Vocabulary))
	for j, name := range m.FeatureNames {
		m.Vocabulary[name] = j
	}
	return m, nil
}

// Names returns the FeatureNames.
func (m *DictVectorizerModel) Names() []string { return slices.Clone(m.FeatureNames) }

// Transform returns a row for each record. It ignores features that Fit did not see.
func (m *DictVectorizerModel) Transform(records mlref.List[Record]) (_ *mlref.Matrix, err error) {
	defer check.Named("preprocess.DictVectorizer", &err)
	if len(records) == 0 {
		return nil, errors.New("no samples")
	}
	sparse, row := &mlref.Sparse{Starts: []int{0}}, make([]float64, len(m.FeatureNames))
	var columns []int32
	for i, record := range records {
		columns = columns[:0]
		err := eachFeature(i, record, func(name string, v float64) {
			if j, known := m.Vocabulary[name]; known {
				columns, row[j] = append(columns, int32(j)), row[j]+v
			}
		})
		if err != nil {
			return nil, err
		}
		slices.Sort(columns)
		for _, j := range slices.Compact(columns) {
			sparse.Columns, sparse.Values = append(sparse.Columns, j), append(sparse.Values, row[j])
			row[j] = 0
		}
		sparse.Starts = append(sparse.Starts, len(sparse.Values))
	}
	x := mlref.NewSparse(len(row), sparse)
	if m.dense {
		return x.Dense(), nil
	}
	return x, nil
}

// eachFeature visits the features of record i, in any order.
func eachFeature(i int, record Record, visit func(name string, v float64)) error {
	for name, value := range record {
		switch value := value.(type) {
		case float64:
			visit(name, value)
		case int:
			visit(name, float64(value))
		case bool:
			visit(name, float64(mlref.Count([]bool{value}, true)))
		case string:
			visit(name+"="+value, 1)
		case []string:
			for _, text := range value {
				visit(name+"="+text, 1)
			}
		default:
			return fmt.Errorf("record %d has a %T under %q", i, value, name)
		}
	}
	return nil
}
