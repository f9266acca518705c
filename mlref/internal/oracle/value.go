package oracle

import (
	"encoding/binary"
	"math"

	"github.com/coursecheck/coursecheck/mlref"
)

// A value is a Python scalar, array, sparse matrix or table, as
// tools/oracle/casefile.py writes it.
type value struct {
	Kind            string // floats, ints, bools, texts, sparse, table or estimator
	Shape           []int
	Data            []byte    // little-endian, eight bytes each; of an estimator, its record
	Texts           []*string // nil where missing
	Starts, Indices []byte    // of a sparse matrix
	Names           []string  // of a table
	Columns         []*value
}

func (v *value) floats() []float64 {
	switch v.Kind {
	case "ints", "bools":
		return mlref.Floats(v.ints())
	case "sparse":
		return v.matrix().Data()
	}
	return words(v.Data, math.Float64frombits)
}

func (v *value) ints() []int {
	if v.Kind == "floats" {
		return mlref.Map(v.floats(), func(f float64) int { return int(f) })
	}
	return words(v.Data, convert[int])
}

func (v *value) texts() []string {
	return mlref.Map(v.Texts, func(text *string) string {
		if text == nil {
			return ""
		}
		return *text
	})
}

func (v *value) matrix() *mlref.Matrix {
	if v.Kind != "sparse" {
		return mlref.NewMatrix(v.Shape[0], v.Shape[1], v.floats())
	}
	return mlref.NewSparse(v.Shape[1], &mlref.Sparse{
		Starts:  words(v.Starts, convert[int]),
		Columns: words(v.Indices, convert[int32]),
		Values:  words(v.Data, math.Float64frombits),
	})
}

func convert[T int | int32](word uint64) T { return T(word) }

func words[T any](data []byte, decode func(uint64) T) []T {
	decoded := make([]T, len(data)/8)
	for i := range decoded {
		decoded[i] = decode(binary.LittleEndian.Uint64(data[8*i:]))
	}
	return decoded
}
