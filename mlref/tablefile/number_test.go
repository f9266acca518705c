package tablefile

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestLongNumbersRoundAsStrconvDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		// A word with 54 significant bits lies halfway between two floats.
		halfway := (1<<53 | rng.Uint64N(1<<53) | 1) << rng.IntN(10)
		checkNumber(t, strconv.FormatUint(halfway+rng.Uint64N(3)-1, 10))
		digits := strconv.FormatUint(rng.Uint64()>>rng.IntN(14), 10)
		mark := rng.IntN(len(digits))
		checkNumber(t, digits[:mark]+"."+digits[mark:])
	}
}

// FuzzNumber holds the short cuts to strconv, with either decimal mark.
func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"0.1", "-0", "5.", ".5", "123456789012.34", "0.30000000000000004",
		"4503599627370497.5", "1e-320", "+7"} {
		f.Add(seed)
	}
	f.Fuzz(checkNumber)
}

func checkNumber(t *testing.T, cell string) {
	want, err := strconv.ParseFloat(cell, 64)
	if err != nil || strings.Trim(cell, "0123456789+-.eE") != "" {
		return
	}
	for _, mark := range []byte(".,") {
		got, _, ok := notation{mark, true}.parse(strings.ReplaceAll(cell, ".", string(mark)))
		if !ok || math.Float64bits(got) != math.Float64bits(want) {
			t.Errorf("%q with %q: %v %v, want %v", cell, mark, got, ok, want)
		}
	}
}
