package preprocess

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/check"
	"github.com/coursecheck/coursecheck/mlref/internal/classweight"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// LabelEncoder numbers labels from 0, in sorted order. [mlref.Unique] is its
// fit_transform in one call, and compose.Labelled does it inside a classifier.
type LabelEncoder[L cmp.Ordered] struct{}

// A LabelEncoderModel is a fitted [LabelEncoder].
type LabelEncoderModel[L cmp.Ordered] struct{ Classes []L }

// Fit learns the distinct labels, of which none may be NaN.
func (LabelEncoder[L]) Fit(labels []L) (_ *LabelEncoderModel[L], err error) {
	defer check.Named("preprocess.LabelEncoder", &err)
	if len(labels) == 0 {
		return nil, errors.New("no labels")
	}
	if err := check.Targets(len(labels), labels); err != nil {
		return nil, err
	}
	parts := make([][]L, 1+len(labels)/blockCells)
	parallel.Blocks(len(labels), blockCells, func(from, to int) {
		parts[from/blockCells], _ = mlref.Unique(labels[from:to])
	})
	classes := slices.Concat(parts...)
	slices.Sort(classes)
	return &LabelEncoderModel[L]{slices.Clone(slices.Compact(classes))}, nil
}

// Transform returns each label's position in Classes.
func (m *LabelEncoderModel[L]) Transform(labels []L) (_ []int, err error) {
	defer check.Named("preprocess.LabelEncoder", &err)
	if err := check.Targets(len(labels), labels); err != nil {
		return nil, err
	}
	codes, unknown := classweight.Codes(m.Classes, labels)
	if unknown >= 0 {
		return nil, fmt.Errorf("row %d: unknown label %#v", unknown, labels[unknown])
	}
	return codes, nil
}

// InverseTransform returns the label at each position in Classes.
func (m *LabelEncoderModel[L]) InverseTransform(codes []int) (_ []L, err error) {
	defer check.Named("preprocess.LabelEncoder", &err)
	if i := slices.IndexFunc(codes, func(code int) bool { return code < 0 || code >= len(m.Classes) }); i >= 0 {
		return nil, fmt.Errorf("row %d: code %d, but there are %d classes", i, codes[i], len(m.Classes))
	}
	return mlref.Take(m.Classes, codes), nil
}
