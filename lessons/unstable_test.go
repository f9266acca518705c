package lessons_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/compose"
	"github.com/coursecheck/coursecheck/mlref/datasets"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/selection"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// With random_state=0, scikit-learn 1.9.0 gives the raw accuracy as 0.951 or 0.944, by processor, and the scaled one
// as 0.958.
func tumours(r *lessons.Run, randomState uint32) {
	data := datasets.BreastCancer()
	s := lessons.Must(selection.TrainTestSplit(data.X, data.Y, selection.Holdout{RandomState: randomState}))
	raw := lessons.Must(linear.Logistic{}.Fit(s.TrainX, s.TrainY))
	r.Record("raw", lessons.Must(metrics.Score(raw, s.TestX, s.TestY)))
	scaled := lessons.Must(compose.Pipe(preprocess.StandardScaler{}, linear.Logistic{}).Fit(s.TrainX, s.TrainY))
	r.Record("scaled", lessons.Must(metrics.Score(scaled, s.TestX, s.TestY)))
}

// tiedSearch chooses between two scalers that cannot matter to least squares, so only rounding decides.
func tiedSearch(r *lessons.Run) {
	data := datasets.UnscaledDiabetes()
	build := func(scaling string) compose.Pipeline[*mlref.Matrix, float64] {
		return compose.Pipe(preprocess.StandardScaler{NoMean: scaling == "uncentred"}, linear.Regression{})
	}
	search := lessons.Must(selection.GridSearchOver(
		[]string{"centred", "uncentred"}, build, data.X, data.Y, selection.KFold{}, selection.R2))
	r.Record("winner", search.BestCandidate())
}

func TestAFigureThatAnotherProcessorCouldPrintIsNotWrong(t *testing.T) {
	for figures, want := range map[string]string{
		"0.951 raw\n0.944 raw":                     "holds unstable",
		"0.751 raw\n0.958 scaled":                  "holds wrong",
		"0.951 scaled\n0.965 scaled":               "wrong wrong",
		"\"centred\" winner\n\"uncentred\" winner": "holds unstable",
	} {
		l := &lessons.Lesson{
			Name: "toy", Analyse: func(r *lessons.Run) { tumours(r, 0); tiedSearch(r) }, Goldens: fstest.MapFS{},
			Files: fstest.MapFS{lessons.FiguresFile: {Data: []byte("coursecheck figures 1\n" + figures + "\n")}},
		}
		v := lessons.Must(lessons.Checkout("").Verify(l, lessons.Case{}))
		var statuses []string
		for _, f := range v.Figures {
			statuses = append(statuses, string(f.Status))
			if f.Status == lessons.Unstable && !strings.Contains(f.String(), "so machines will disagree; scale") {
				t.Errorf("no spread or remedy in %q", f)
			}
			t.Log(f)
		}
		// On a processor that rounds in yet another way, neither figure need hold.
		if got := strings.Join(stats.Sort(statuses), " "); got != want && want+got != "holds unstableunstable unstable" {
			t.Errorf("%q: got %s, want %s", figures, got, want)
		}
	}
}

func TestAnExerciseWithAnUnstableAnswerIsRefused(t *testing.T) {
	for answer, refused := range map[string]bool{"raw": true, "scaled": false} {
		e := &lessons.Exercise{
			Name: "tumours", Questions: []lessons.Question{lessons.AskDecimal(answer, 3, "")},
			Draw: func(_ uint64, randomState uint32) lessons.Variant {
				return lessons.Variant{Settings: map[string]any{"random_state": randomState}}
			},
			Solve: func(r *lessons.Run, v lessons.Variant) { tumours(r, v.RandomState()) },
		}
		if err := e.CheckStable(); (err != nil) != refused || refused && !strings.Contains(err.Error(), "raw is 0.9") {
			t.Errorf("asking for %s: got %v", answer, err)
		}
	}
}
