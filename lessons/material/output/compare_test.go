package output_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/output"
	"pgregory.net/rapid"
)

// The property test draws the same cases on every run; -rapid.seed=0 draws new ones.
func init() { flag.Set("rapid.seed", "1") }

func read(text string, exact ...float64) []output.Value {
	return output.Read([]output.Piece{{Plain: output.Unstored(text), HTML: output.Unstored(""), Exact: exact}})
}

func describe(changes []output.Pair) string {
	var all []string
	for _, p := range changes {
		texts := []string{"-", "-"}
		for i, v := range []*output.Value{p.Stored, p.Computed} {
			if v != nil {
				texts[i] = v.Text
			}
		}
		all = append(all, strings.Join(texts, ">"))
	}
	return strings.Join(all, " ")
}

// Each pair is one value as two releases of a library print it.
func TestFormIsNoChange(t *testing.T) {
	for _, c := range [][2]string{
		{"0.95", "np.float64(0.95)"},
		{"True", "np.True_"},
		{"(u'a', 3L)", "(np.str_('a'), np.int64(3))"},
		{"0.96666666666666667", "0.9666666666666667"},
		{"0.966666666667", "0.9666666666666667"},
		{"2.220446049250313e-16", "0.0"},
		{"array([ 1.,  -0.5], dtype=int64)", "array([1. , -0.5])"},
		{"array([0.12345679], dtype=float32)", "array([0.12345678], dtype=float32)"},
		{"array([0, 1, 2, ..., 8, 9, 8])", "array([0, 1, 2, ..., 8, 9, 8], shape=(1797,))"},
		{"[0 1 2 3 4 5 6 7]", "[0 1 ... 6 7]"},
		{"1.234568e+06", "1234567.891"},
		{"Int64Index([3, 4], dtype='int64')", "Index([3, 4], dtype='int64')"},
		{"a    1\nb    0\ndtype: uint8", "a     True\nb    False\ndtype: bool"},
		{"name    object\nage      int64\ndtype: object", "name      str\nage     int64\ndtype: object"},
		{"no     7\nyes    3\nName: passed, dtype: int64", "passed\nno     7\nyes    3\nName: count, dtype: int64"},
		{"{'a': 1, 'b': {2, 3}}", "{'b': {3, 2}, 'a': 1}"},
		{"SVC(C=10, cache_size=200, gamma='auto',\n  kernel='rbf')", "SVC(C=10)"},
		{"Ttest_indResult(statistic=1.5, pvalue=0.25)", "TtestResult(statistic=np.float64(1.5), pvalue=0.25, df=8.0)"},
		{"<map at 0x7f3a10>", "<map at 0x10b2c8>"},
		{"CPU times: user 3 ms, sys: 0 ns, total: 3 ms\nWall time: 2.9 ms\n4", "CPU times: total: 1.2 s\nWall time: 1 s\n4"},
		{"10%\r100%\ndone", "100%\ndone"},
		{"\x1b[1m0.5\x1b[0m", "0.5"},
		{
			"<4x9 sparse matrix of type '<class 'numpy.int64'>'\n\twith 21 stored elements in Compressed Sparse Row format>",
			"<Compressed Sparse Row sparse matrix of dtype 'int64'\n\twith 21 stored elements and shape (4, 9)>",
		},
		{
			"RangeIndex: 9 entries, 0 to 8\nage    8 non-null float64\ndtypes: float64(1)\nmemory usage: 152.0 bytes",
			"RangeIndex: 9 entries, 0 to 8\n #   Column  Non-Null Count  Dtype  \n---  ------  --------------  -----  \n" +
				" 0   age     8 non-null      float64\ndtypes: float64(1)\nmemory usage: 204.0 bytes",
		},
		{
			"  precision recall f1-score support\n\n 0 0.50 1.00 0.67 1\n\navg / total 0.70 0.60 0.61 5",
			"  precision recall f1-score support\n\n 0 0.50 1.00 0.67 1\n\n accuracy 0.60 5\n macro avg 0.50 0.56 0.49 5\n" +
				"weighted avg 0.70 0.60 0.61 5",
		},
	} {
		if changes := output.Compare(read(c[0]), read(c[1])); len(changes) > 0 {
			t.Errorf("%q against %q: %s", c[0], c[1], describe(changes))
		}
	}
}

func TestValuesAreChanges(t *testing.T) {
	for _, c := range []struct {
		stored, computed, want string
		pattern                lessons.Pattern
	}{
		{"1.0", "0.9736842105263158", "1.0>0.9736842105263158", ""},
		{"0.796", "0.8", "0.796>0.8", ""},
		{"12345678901234567", "12345678901234568", "12345678901234567>12345678901234568", ""},
		{"True", "np.False_", "True>False", ""},
		{"['setosa']", "['virginica']", "setosa>virginica", ""},
		{"SVC(C=10, degree=3)", "SVC(C=1)", "10>1", ""},
		{"best: 3", "best: 3\nworst: 1", "->worst ->1", ""},
		{"[0 1 7 ... 7 8]", "[0 1 2 3 4 5 6 7 8]", "7>2", ""},
		{"[1 1 ... 0 0 1]", "[1 1 ... 1 0 1]", "0>1", ""},
		{"f1-score\n accuracy 0.70 5", "f1-score\n accuracy 0.60 5", "0.70>0.60", ""},
		{"[[0.6 -0.8]]", "[[-0.6 0.8]]", "0.6>-0.6 -0.8>0.8", lessons.FlippedSigns},
		{"[0 0 1 2]", "[2 2 0 1]", "0>2 0>2 1>0 2>1", lessons.SwappedLabels},
		{"cat 2.5\ndog 1.5", "dog 1.5\ncat 2.5", "cat>dog 2.5>1.5 dog>cat 1.5>2.5", lessons.ReorderedRows},
	} {
		stored, computed := read(c.stored), read(c.computed)
		got, pattern := describe(output.Compare(stored, computed)), output.Pattern(output.Align(stored, computed))
		if got != c.want || pattern != c.pattern {
			t.Errorf("%q against %q: got %q (%s), want %q (%s)", c.stored, c.computed, got, pattern, c.want, c.pattern)
		}
	}
}

func TestATableIsHeldToBothItsForms(t *testing.T) {
	table := func(plain, cell string) []output.Value {
		page := `<style>th {top: 0}</style><table class="dataframe"><tr><th>a</th></tr><tr><td>` + cell + `</td></tr></table>`
		return output.Read([]output.Piece{{Plain: output.Unstored(plain), HTML: output.Unstored(page)}})
	}
	for want, stored := range map[string][]output.Value{
		"":        table("a  \\\n1.5\n\n[1 rows x 1 columns]", "1.50"),
		"1.6>1.5": table("a\n1.5", "1.6"),
		"1.7>1.5": table("a\n1.7", "1.5"),
	} {
		if got := describe(output.Compare(stored, table("a\n1.5", "1.5"))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPrintedNumbersGetTheirDigitsBack(t *testing.T) {
	values := read("3 folds: 0.67, or 33.3%", 1.0/3, 2.0/3)
	if values[0].Exact != 3 || values[2].Exact != 2.0/3 || values[4].Exact != 1.0/3 {
		t.Errorf("got %+v", values)
	}
}

func TestAnyChangedElementIsFoundAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOfN(rapid.IntRange(-3, 3), 1, 40).Draw(t, "numbers")
		computed := read(fmt.Sprint("array(", numbers, ")"))
		i := rapid.IntRange(0, len(numbers)-1).Draw(t, "position")
		want := fmt.Sprintf("%d>%d", numbers[i]+1, numbers[i])
		numbers[i]++
		if got := describe(output.Compare(read(fmt.Sprint(numbers)), computed)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func FuzzCompare(f *testing.F) {
	f.Add("{'a': SVC(C=-.5e3, x=[1., ...]), 2}\r3%", "Name: count, dtype: int64\n<a at 0x1>")
	f.Fuzz(func(t *testing.T, a, b string) {
		if changes := output.Compare(read(a), read(a)); len(changes) > 0 {
			t.Errorf("it differs from itself: %s", describe(changes))
		}
		output.Pattern(output.Align(read(a), read(b)))
	})
}
