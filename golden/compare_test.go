package golden_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
)

func TestCheck(t *testing.T) {
	const (
		firstRow = `  1         1779.5        true              "дуже добре"` + "\n"
		lastRow  = `  15        1281804554.7  false             null` + "\n"
	)
	for _, c := range []struct{ name, old, new, want string }{
		{"last bits", "0.7956989247311828", "0.7956989247", ""},
		{"a digit", "0.7956989247311828", "0.79569893", "f1: want 0.7956989247311828, got 0.79569893 (difference +5.27e-09)"},
		{"a count", "1200", "1201", "rows: want 1200, got 1201 (difference +1)"},
		{"a count as a float", "1200", "1200.0", ""},
		{"a count, nearly", "1200", "1200.0000000001", "rows: want 1200, got 1200.0000000001 (difference +1e-10)"},
		{"a count as text", "1200", `"1200"`, `rows: want 1200, got "1200"`},
		{"defined after all", "= null", "= 0.0", "empty_segment: want null, got 0.0"},
		{"within a stated tolerance", "1281804554.7", "1281804556.0", ""},
		{"beyond it", "1281804554.7", "1281805554.7", "degrees[15].error: want 1281804554.7, got 1281805554.7 (difference +1e+03)"},
		{"beside it", "1779.5", "1779.50001", "degrees[1].error: want 1779.5, got 1779.50001 (difference +1e-05)"},
		{"a loosened tolerance", "absolute 1e-08", "absolute 1", "noise: tolerance changed"},
		{"a renamed result", "rows =", "size =", "size: extra result; rows: missing result"},
		{"a renamed row", "  1    ", "  2    ", "degrees[1]: missing row; degrees[2]: extra row"},
		{"a renamed column", "note", "remark", "degrees.note: missing column; degrees.remark: extra column"},
		{"reordered rows", firstRow + lastRow, lastRow + firstRow, "degrees: rows reordered"},
		{"a table for a value", "rows = 1200", "rows:\n  key", "rows: a table on one side only"},
	} {
		var got []string
		run := parse(t, strings.Replace(version1, c.old, c.new, 1)).Results
		for _, d := range (golden.Files{parse(t, version1)}).Check(run) {
			got = append(got, d.String())
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestDifferencesFollowTheAnalysis(t *testing.T) {
	result := func(step string, value int) golden.Result {
		return golden.Result{Step: step, Name: step, Value: golden.ValueOf(value)}
	}
	byFileName := golden.Results{result("fit", 1), result("split", 1)}
	run := golden.Results{result("split", 2), result("fit", 2)}
	if got := golden.Headline(golden.Compare(byFileName, run)); got != "first to move: split, in step split" {
		t.Error(got)
	}
}

func TestATablesDifferencesComeInTheRunsOrder(t *testing.T) {
	want := parse(t, "coursecheck golden 1\nreason: r\nt:\n k z y a\n 9 1 1 1\n 10 2 2 2\n 8 3 3 3\n 7 4 4 4\nend")
	got := parse(t, "coursecheck golden 1\nreason: r\nt:\n k y z c b\n 7 5 6 0 0\n 10 2 7 0 0\n 2 0 0 0 0\n 1 0 0 0 0\nend")
	const inOrder = "[t.a: missing column t.c: extra column t.b: extra column t: columns reordered " +
		"t[9]: missing row t[8]: missing row t[2]: extra row t[1]: extra row t: rows reordered " +
		"t[7].y: want 4, got 5 (difference +1) t[7].z: want 4, got 6 (difference +2) t[10].z: want 2, got 7 (difference +5)]"
	if found := fmt.Sprint(golden.Compare(want.Results, got.Results)); found != inOrder {
		t.Error(found)
	}
}

// BenchmarkCheck compares a table of 10,000 cells, and a lesson of 1,000 small steps.
func BenchmarkCheck(b *testing.B) {
	table := func(shift float64) golden.Results {
		r := golden.Result{Step: "s", Name: "t", Columns: strings.Fields("key a b c d e f g h i j")}
		for i := range 1000 {
			row := []golden.Value{golden.ValueOf(i)}
			for j := range 10 {
				row = append(row, golden.ValueOf(float64(i+j)+shift))
			}
			r.Rows = append(r.Rows, row)
		}
		return golden.Results{r}
	}
	var steps golden.Results
	for i := range 1000 {
		steps = append(steps, golden.Result{Step: fmt.Sprint("s", i), Name: fmt.Sprint("r", i), Value: golden.ValueOf(i)})
	}
	for name, c := range map[string][2]golden.Results{
		"same": {table(0), table(0)}, "noise": {table(0), table(1e-12)}, "changed": {table(0), table(1)}, "steps": {steps, steps},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				golden.Files{{Step: c[0][0].Step, Results: c[0]}}.Check(c[1])
			}
		})
	}
}
