package port_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/lessons/material/port"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
)

// printing returns a notebook's cell that has printed a text.
func printing(code, text string) map[string]any {
	output := map[string]any{"output_type": "stream", "name": "stdout", "text": text}
	return map[string]any{"cell_type": "code", "execution_count": 1, "source": code, "outputs": []any{output}}
}

// save writes a notebook as lab.ipynb in a new folder.
func save(t *testing.T, cells ...map[string]any) lessons.Checkout {
	checkout := lessons.Checkout(t.TempDir())
	text := lessons.Must(json.MarshalIndent(map[string]any{"cells": cells}, "", " "))
	if err := os.WriteFile(checkout.Path("lab.ipynb"), text, 0o600); err != nil {
		t.Fatal(err)
	}
	return checkout
}

func resultsOf(analyse func(*lessons.Run)) golden.Results {
	return lessons.Must((&lessons.Lesson{Analyse: analyse}).Run(nil)).Results
}

func TestOutputsAreNamedAndDivided(t *testing.T) {
	page := strings.SplitAfter("<table class=\"dataframe\">\n<tr>\n<th></th>\n<th>2020</th>\n</tr>\n<tr>\n<th>0</th>\n"+
		"<td>1.5</td>\n</tr>\n<tr>\n<th>1</th>\n<td>2.5</td>\n</tr>\n</table>", "\n")
	table := map[string]any{"cell_type": "code", "source": "# the start\nrents.head()", "outputs": []any{map[string]any{
		"output_type": "execute_result", "data": map[string]any{"text/plain": " 2020\n0 1.5\n1 2.5", "text/html": page},
	}}}
	for want, cell := range map[string]map[string]any{
		"test_f1=0.796 rows=240":        printing("report()", "Test F1: 0.796\nRows: 240\n"),
		"точність=88.3%":                printing("report()", "Точність: 88.3%\n"),
		"confusion=50,0,3,47":           printing("report()", "Confusion:\n[[50  0]\n [ 3 47]]\n"),
		"weights=0.5,1.,2.5":            printing("report()", "weights: [0.5 1.\n 2.5]\n"),
		"epoch_loss=1,0.9,2,0.7":        printing("train()", "epoch 1 loss 0.9\nepoch 2 loss 0.7\n"),
		"model_score=0.9":               printing("model = fit()\nmodel.score(\n  x)", "SVC(C=10)\n0.9\n"),
		"fitting=0.93":                  printing("fit()", "Fitting... 0.93\n"),
		"labels=0,1,1,0(cut)":           printing("labels", "[0 1 ... 1 0]\n"),
		"rents_head=1.5,2.5":            table,
		"descr=1,2,1,2,1,2,1,2,1,2,1,2": printing("print(descr)", strings.Repeat("one 1\ntwo 2\n", 6)),
	} {
		var got []string
		for _, o := range port.Outputs(lessons.Must(notebook.Open(save(t, cell).Path("lab.ipynb")))) {
			var numbers []string
			for _, v := range o.Numbers {
				numbers = append(numbers, v.Text)
			}
			if got = append(got, o.Name+"="+strings.Join(numbers, ",")); o.IsCut {
				got[len(got)-1] += "(cut)"
			}
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestStoredOutputsAreTheFigures(t *testing.T) {
	checkout := save(t, printing("report()", "weights: [0.25 1.  ]\n"))
	for _, c := range []struct {
		value    any
		notebook port.Notebook
		want     string
	}{
		{value: []float64{0.252, 0.998}, want: "[holds holds]"},
		{value: [][]float64{{0.252, 0.998}}, want: "[holds holds]"},
		{value: []float64{0.252, 1.3}, want: "[holds wrong]"},
		{value: []float64{0.25, 1, 7}, want: "[wrong]"},
		{[]float64{0.52, 1}, port.Notebook{Errata: map[string]string{"weights[0].value": "stale"}}, "[erratum holds]"},
		{"not ported", port.Notebook{LeftOut: map[string]string{"weights": "unseeded"}}, "[illustrative]"},
		{1, port.Notebook{LeftOut: map[string]string{"wieghts": "unseeded"}}, "no output named wieghts"},
	} {
		c.notebook.Path = "lab.ipynb"
		results := resultsOf(func(r *lessons.Run) { r.Record("weights", c.value) })
		figures, err := c.notebook.Figures(checkout, results)
		var statuses []lessons.Status
		for _, f := range lessons.JudgeFigures(figures, results) {
			statuses = append(statuses, f.Status)
		}
		if got := fmt.Sprint(statuses, err); !strings.Contains(got, c.want) {
			t.Errorf("%v: got %s, want %s", c.value, got, c.want)
		}
	}
}

func TestANotebookWithoutOutputsFailsItsPort(t *testing.T) {
	checkout := save(t, map[string]any{"cell_type": "code", "source": "print(1)"})
	figures := lessons.Must((&port.Notebook{Path: "lab.ipynb"}).Figures(checkout, nil))
	if len(figures) != 1 || !figures[0].Judge(nil).Status.Fails() {
		t.Errorf("got %v", figures)
	}
}

func TestTheNotebookIsTheTwin(t *testing.T) {
	python := pythonWithIPython(t)
	checkout := save(t,
		printing("print('third:', round(1 / 3, 2))\nprint(f'seventh: {1 / 7:.2f}')", "third: 0.33\nseventh: 0.14\n"),
		printing("print('counts:', [4, 6])", "counts: [4, 5]\n"),
		printing("print('gone:', undefined)", "gone: 8\n"),
	)
	accepted := resultsOf(func(r *lessons.Run) {
		r.Record("third", 1.0/3)
		r.Record("seventh", 0.1428)
		r.Record("counts", []int{4, 5})
		r.Record("gone", 8)
		r.Record("unshown", 9)
	})
	lab := &port.Notebook{Path: "lab.ipynb"}
	outcome, breaks, err := lab.Twin(t.Context(), checkout, rerun.Options{Python: python}, accepted)
	if err != nil {
		t.Fatal(err)
	}
	const want = "[seventh: want 0.1428, got 0.14285714285714285 (difference +5.71e-05) " +
		"counts[1].value: want 5, got 6 (difference +1) gone: want 8, got null]"
	if got := fmt.Sprint(golden.Compare(accepted, outcome.Results)); got != want || len(breaks) != 1 {
		t.Errorf("got %s and %q", got, breaks)
	}
}

// pythonWithIPython returns the oracle's Python, or skips the test.
func pythonWithIPython(t *testing.T) string {
	python, _ := filepath.Abs("../../../.oracle/bin/python")
	if err := exec.Command(python, "-c", "import IPython").Run(); err != nil {
		t.Skip("it needs the oracle's Python, with IPython: ", err)
	}
	return python
}
