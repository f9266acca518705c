package report

import (
	"fmt"
	"slices"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
)

func TestADifferenceIsNeverRoundedAway(t *testing.T) {
	for _, c := range []struct {
		want, got any
		shown     string
	}{
		{0.7956989247, 0.7826086957, "0.795699 0.782609"},
		{0.123456781, 0.123456789, "0.12345678 0.12345679"},
		{1281804555.25, 1281804555.4, "1281804555.2 1281804555.4"},
		{nil, 2, "undefined 2"},
		{"1", 1, `"1" 1`},
	} {
		if a, b := apart(golden.ValueOf(c.want), golden.ValueOf(c.got)); a+" "+b != c.shown {
			t.Errorf("got %s %s, want %s", a, b, c.shown)
		}
	}
}

func TestLongListsAreFoldedThenCounted(t *testing.T) {
	d := foldDifferences(make([]golden.Difference, mostRows+5))
	if len(d.First) != unfoldedRows || len(d.First)+len(d.Folded) != mostRows || d.LeftOut != 5 || !d.Folded[0].StartsStep {
		t.Errorf("%d shown, %d folded, %d left out", len(d.First), len(d.Folded), d.LeftOut)
	}
}

func TestAWideTableLosesNoColumn(t *testing.T) {
	wide := table{Rows: make([][]cell, 1)}
	for j := range 40 {
		wide.Header, wide.Rows[0] = append(wide.Header, cell{Text: "column"}), append(wide.Rows[0], cell{Text: fmt.Sprint(j)})
	}
	parts, joined := wide.split(), []cell{{Text: "0"}}
	for _, part := range parts {
		if part.Rows[0][0] != joined[0] {
			t.Error("a part lacks the keys")
		}
		joined = append(joined, part.Rows[0][1:]...)
	}
	if len(parts) < 2 || !slices.Equal(joined, wide.Rows[0]) {
		t.Errorf("%d parts hold %v", len(parts), joined)
	}
}
