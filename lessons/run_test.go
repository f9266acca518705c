package lessons_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
)

func run(analyse func(*lessons.Run)) (*lessons.Outcome, error) {
	return (&lessons.Lesson{Name: "toy", Analyse: analyse}).Run(nil)
}

func TestABrokenAnalysisIsAnError(t *testing.T) {
	for want, analyse := range map[string]func(*lessons.Run){
		"recorded no result":         func(*lessons.Run) {},
		"toy, step fit: strconv":     func(r *lessons.Run) { r.Step("fit"); lessons.Must(strconv.Atoi("x")) },
		"two results are named f1":   func(r *lessons.Run) { r.Record("f1", 1); r.Step("later"); r.Record("f1", 1) },
		"row 1 has 1 cells for 2":    func(r *lessons.Run) { r.Table("t", "a", "b").Add(1) },
		"needs its reason":           func(r *lessons.Run) { r.Record("f1", 1.0, golden.Tolerance{Relative: 0.1}) },
		`step "../up" names a file`:  func(r *lessons.Run) { r.Step("../up"); r.Record("f1", 1) },
		"cannot record {}, a struct": func(r *lessons.Run) { r.Record("f1", struct{}{}) },
		"rows of different lengths":  func(r *lessons.Run) { r.Record("m", [][]int{{1}, {2, 3}}) },
		"not among the lesson's":     func(r *lessons.Run) { lessons.Seed("seed", 1, "").Of(r) },
		"run_test.go":                func(r *lessons.Run) { r.Record("f1", slices.Repeat([]int{1}, 0)[0]) },
	} {
		if _, err := run(analyse); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOneFigureLineHoldsAWholeArray(t *testing.T) {
	results := lessons.Must(run(func(r *lessons.Run) {
		r.Record("scores", []float64{0.8123, 1, 0.001})
		r.Record("names", [2]string{"a, b", "c]"})
		r.Record("chosen", []bool{true, false})
		r.Record("confusion", [][]int{{50, 0}, {3, 47}})
		r.Record("weights", mlref.FromRows([]float64{0.25, -1.5}))
	})).Results
	for line, wrong := range map[string]string{
		"[0.81 1. 1.e-03] scores":     "",
		"[0.812, 1.0, 0.001] scores":  "",
		`['a, b' "c]"] names`:         "",
		"[ True False] chosen":        "",
		"[[50  0] [ 3 47]] confusion": "",
		"[[0.25, -1.5]] weights":      "",
		"[1 2] illustrative: made up": "",
		"[[50 0] [4 47]] confusion":   "confusion[1].0 is printed 4, computed 3",
		"[0.81 1.0] scores":           "scores is 3 by 1, but is printed 2 by 1",
		"[[50] [3]] confusion":        "confusion is 2 by 2, but is printed 2 by 1",
	} {
		var failures string
		figures := lessons.Must(lessons.ParseFigures("published.txt", []byte(lessons.FiguresHeader+"\n"+line)))
		for _, judged := range lessons.JudgeFigures(figures, results) {
			if judged.Status.Fails() {
				failures += judged.String()
			}
		}
		if len(figures) < 2 || (failures == "") != (wrong == "") || !strings.Contains(failures, wrong) {
			t.Errorf("%s: %d figures, with the failures %q; want %q", line, len(figures), failures, wrong)
		}
	}
}

func TestADataPathIsTheSameFromAnyFolder(t *testing.T) {
	course := t.TempDir()
	files := fstest.MapFS{"go.mod": {}, "golden/embed.go": {}, "lessons/toy/toy.go": {}, "data/x.csv": {}}
	if err := os.CopyFS(course, files); err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{".", "lessons/toy"} {
		t.Chdir(filepath.Join(course, folder))
		if _, err := os.Stat(lessons.Path("data/x.csv")); err != nil {
			t.Errorf("from %s: %v", folder, err)
		}
	}
}

func TestFingerprintSeesChangesButNotNoise(t *testing.T) {
	record := func(prices []float64, labels ...string) golden.Results {
		// The first rows are shown whole, so the difference lies below them.
		data := frame.New(
			frame.Floats("price", append([]float64{1, 2, 3}, prices...)),
			frame.Texts("label", append([]string{"a", "b", "c"}, labels...)),
		)
		return lessons.Must(run(func(r *lessons.Run) { r.Data("data", data) })).Results
	}
	original := record([]float64{0.5, 7}, "d", "e")
	for name, c := range map[string]struct {
		results golden.Results
		moves   bool
	}{
		"the last bit":    {record([]float64{math.Nextafter(0.5, 0), 7}, "d", "e"), false},
		"a small change":  {record([]float64{0.50001, 7}, "d", "e"), true},
		"a sign":          {record([]float64{-0.5, 7}, "d", "e"), true},
		"swapped numbers": {record([]float64{7, 0.5}, "d", "e"), true},
		"swapped labels":  {record([]float64{0.5, 7}, "e", "d"), true},
		"a missing label": {record([]float64{0.5, 7}, "d", ""), true},
	} {
		if moved := golden.Compare(original, c.results); (moved != nil) != c.moves {
			t.Errorf("%s gave %v", name, moved)
		}
	}
}

func TestAnExerciseFollowsItsDetours(t *testing.T) {
	doubled := &lessons.Detour{Name: "doubled"}
	exercise := lessons.Exercise{
		Name:      "toy",
		Questions: []lessons.Question{{Name: "n", Kind: lessons.Whole}, {Name: "why", Kind: lessons.Written}},
		Solve: func(r *lessons.Run, v lessons.Variant) {
			n := v.RandomState()
			if r.Takes(doubled) {
				n *= 2
			}
			r.Record("n", n)
			r.Require(n < 5, "n is small")
		},
	}
	variant := lessons.Variant{Settings: map[string]any{"random_state": uint32(3)}}
	right, wrong := lessons.Must(exercise.Answer(variant)), lessons.Must(exercise.Answer(variant, doubled))
	if right.Results.String() != "n = 3\n" || right.Unfit != nil || wrong.Results.String() != "n = 6\n" || len(wrong.Unfit) != 1 {
		t.Errorf("got %v and %v", right, wrong)
	}

	exercise.Questions[1].Kind = lessons.Label
	if _, err := exercise.Answer(variant); err == nil {
		t.Error("a question went unanswered without an error")
	}
}
