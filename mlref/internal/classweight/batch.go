package classweight

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/mlref"
)

// Batch returns the sorted classes of a partial fit, and the position of each
// label among them. The known classes are those of the earlier model, if there is
// one, and the listed ones are those that the caller passed, if any.
func Batch(known, listed, y []int) (classes, codes []int, err error) {
	classes, _ = mlref.Unique(listed)
	switch {
	case len(known) == 0 && len(listed) == 0:
		return nil, nil, errors.New("the first partial fit must list the classes")
	case len(listed) == 0:
		classes = known
	case len(known) > 0 && !slices.Equal(classes, known):
		return nil, nil, fmt.Errorf("the classes are %v, but were %v in the first partial fit", classes, known)
	}
	codes, unknown := Codes(classes, y)
	if unknown >= 0 {
		return nil, nil, fmt.Errorf("target %d is %d, but the classes are %v", unknown, y[unknown], classes)
	}
	return classes, codes, nil
}

// Codes returns each label's position among the sorted classes. If some label is
// not among them, it returns a row that has one instead; otherwise that row is −1.
func Codes[L cmp.Ordered](classes, labels []L) (codes []int, unknown int) {
	present, codes := mlref.Unique(labels)
	places := make([]int, len(present))
	for k, label := range present {
		var found bool
		if places[k], found = slices.BinarySearch(classes, label); !found {
			return nil, slices.Index(codes, k)
		}
	}
	for i, code := range codes {
		codes[i] = places[code]
	}
	return codes, -1
}
