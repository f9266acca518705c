package lessons_test

import (
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
)

func parseFigure(line string) (lessons.Figure, error) {
	figures, err := lessons.ParseFigures("published.txt", []byte("coursecheck figures 1\n"+line))
	if err != nil {
		return lessons.Figure{}, err
	}
	return figures[0], nil
}

// The expected digits are those of Python's format and of np.round.
func TestFigureStatus(t *testing.T) {
	for _, c := range []struct {
		line   string
		value  any
		within float64
		want   lessons.Status
	}{
		{"0.796 x", 0.7956989, 0, lessons.Holds},
		{"0.795 x", 0.7956989, 0, lessons.Wrong},
		{"0.80 x", 0.7956989, 0, lessons.Holds},
		{"16.2% x", 0.1625, 0, lessons.Holds},
		{"0.000 x", -0.0001, 0, lessons.Holds},
		{"-0.054 x", 0.054, 0, lessons.Wrong},
		{"82e3 x", 82000.0, 0, lessons.Holds},
		{"2.67 x", 2.675, 0, lessons.Holds},
		{"2.68 x np.round", 2.675, 0, lessons.Holds},
		{"1281804556 x", 1281804556, 0, lessons.Holds},
		{"1281804556 x", 1281804554.7, 100, lessons.OverPrecise},
		{"1281804556 x", 1281804556.0, 100, lessons.Holds},
		{"6.11112089 x", 6.111120891, 0, lessons.Holds},
		{"1281809999 x", 1281804554.7, 100, lessons.Wrong},
		{"2.18e-11 x", 1.7e-11, 1e-8, lessons.OverPrecise},
		{"true x", true, 0, lessons.Holds},
		{"1 x", true, 0, lessons.Wrong},
		{`"10 plain" x`, "10 plain", 0, lessons.Holds},
		{"0 x", nil, 0, lessons.Wrong},
		{"1.66 x erratum: mistyped", 1.5657, 0, lessons.Erratum},
		{"1.57 x erratum: mistyped", 1.5657, 0, lessons.NoLongerWrong},
		{"1.66 x erratum: mistyped", nil, 0, lessons.Wrong},
		{"1.66 y erratum: mistyped", 1.5657, 0, lessons.Wrong},
		{"0.95 illustrative: made up", 0.95, 0, lessons.Illustrative},
	} {
		figure, err := parseFigure(c.line)
		if err != nil {
			t.Fatal(err)
		}
		x := golden.Result{Name: "x", Value: golden.ValueOf(c.value), Tolerances: []golden.Tolerance{{Absolute: c.within}}}
		if got := figure.Judge(golden.Results{x}); got.Status != c.want {
			t.Errorf("%s against %v: %s, want %s", c.line, c.value, got, c.want)
		}
	}
}

func TestAWrongFigureShowsEnoughOfItsResult(t *testing.T) {
	for _, c := range []struct {
		line  string
		value any
		want  string
	}{
		{"50 x erratum: a percentage", 1.0 / 3, "0.333"},
		{"50% x erratum: mistyped", 1.0 / 6, "16.7%"},
		{"1.66 x erratum: mistyped", 1.5657, "1.57"},
		{"5 x erratum: mistyped", 4, "4"},
		{"1 x", 1.0 / 3, "0.33"},
		{"0.81 x", 0.796, "0.80"},
		{"0.5 x", -0.00123, "-0.0012"},
		{"0.5 x", 0.0, "0.0"},
	} {
		results := golden.Results{{Name: "x", Value: golden.ValueOf(c.value)}}
		if got := lessons.Must(parseFigure(c.line)).Judge(results).Computed; got != c.want {
			t.Errorf("%s against %v: computed %s, want %s", c.line, c.value, got, c.want)
		}
	}
}

func TestBadFigureLines(t *testing.T) {
	for line, want := range map[string]string{
		"0,796 f1":             `published.txt:2: "0,796" is not a number such as`,
		"0.796":                "neither NAME nor NAME[ROW].COLUMN",
		"0.796 table[0.5]":     "neither NAME nor NAME[ROW].COLUMN",
		"0.796 f1 erratum:":    "the cause is missing",
		"[1 2 m":               "a bracket is not closed",
		"[[1 2] [3]] m":        "differ in length",
		"[[[1]]] m":            "a vector or a matrix",
		"[1 [2]] m":            "a vector or a matrix",
		"[] m":                 "the array is empty",
		"[1 2] m erratum: why": "give each of its elements a line",
		`"open f1`:             "a quotation is not closed",
	} {
		if _, err := parseFigure(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func FuzzParseFigures(f *testing.F) {
	f.Add("## Grid\n16.2% grid[10 plain].f1 np.round erratum: why\n\"a b\" label\n2e-3 illustrative: why")
	f.Add("[[1. 2.e-3], [True 'a']] m np.round")
	f.Fuzz(func(t *testing.T, text string) {
		figures, _ := lessons.ParseFigures("published.txt", []byte(lessons.FiguresHeader+"\n"+text))
		for _, judged := range lessons.JudgeFigures(figures, nil) {
			if judged.Status != lessons.Wrong && judged.Status != lessons.Illustrative {
				t.Errorf("with no results, %s", judged)
			}
		}
	})
}
