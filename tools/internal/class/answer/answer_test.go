package answer_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"golang.org/x/text/encoding/charmap"
)

var questions = []lessons.Question{
	{Name: "test_f1", Kind: lessons.Decimal, Decimals: 3},
	{Name: "loss", Kind: lessons.Decimal, Decimals: 3},
	{Name: "rows", Kind: lessons.Whole},
	{Name: "helps", Kind: lessons.YesOrNo},
	{Name: "best", Kind: lessons.Label},
	{Name: "why", Kind: lessons.Written},
}

const f1, rows, best, why = 0, 2, 4, 5

func TestNumbers(t *testing.T) {
	for _, c := range []struct {
		question int
		text     string
		want     float64
	}{
		{f1, "Test_F1 : 0.796", 0.796},
		{f1, "1. **test f1** ≈ `.796`.", 0.796},
		{f1, "test_f1\t79,6 %", 0.796},
		{f1, "test_f1 = 7.96E-01 # rounded", 0.796},
		{f1, "test_f1 =\n\n0,796", 0.796},
		{f1, "test_f1 = \rloss = 1\rtest_f1 = 0.796", 0.796},
		{f1, "{'loss': 0.2, 'test_f1': np.float64(0.796)}", 0.796},
		{f1, "test_f1 = array([0.796], dtype=float32)", 0.796},
		{f1, "test_f1 = 0.796\ntest_f1 = 0.7957", 0.7957},
		{f1, "test_f1: 0.75\ntest_f1 = 0.796", 0.796},
		{f1, "test_f1 = −0.054", -0.054},
		{f1, "test_f1 = 1.521", 1.521},
		{f1, "test_f1 = 1,521\nloss = 0,25", 1.521},
		{f1, "test_f1 = 1,521\nloss = 0.25", 1521},
		{f1, "test_f1 = 1.521,5", 1521.5},
		{f1, "test_f1 = 1,521.5", 1521.5},
		{rows, "rows = 1\u00a0521", 1521},
		{rows, "rows = 1,521", 1521},
		{rows, "rows = 1.521", 1521},
		{rows, "rows = 4.000", 4},
		{rows, "rows = 4,000", 4000},
		{rows, "rows = np.int64(4)", 4},
	} {
		if a := answer.Read(questions, c.text)[c.question]; a.State != answer.Readable || a.Number.Value != c.want {
			t.Errorf("%q gives %+v, want %v", c.text, a, c.want)
		}
	}
}

func TestWhatNeedsAPerson(t *testing.T) {
	for text, want := range map[string]answer.State{
		"test_f1 = 0.796 or 0.783":         answer.Unreadable,
		"test_f1 = 0.796, 0.783":           answer.Unreadable,
		"test_f1 = 0 796":                  answer.Unreadable,
		"test_f1 = 37/49":                  answer.Unreadable,
		"test_f1 = abc":                    answer.Unreadable,
		"test_f1 = nan":                    answer.Unreadable,
		"test_f1 = inf":                    answer.Unreadable,
		"test_f1 = 1e999":                  answer.Unreadable,
		"f1_test = 0.796":                  answer.Unreadable,
		"test_f1 = 1,521":                  answer.Ambiguous,
		"test_f1 = 0.796\ntest_f1 = 0.783": answer.Ambiguous,
		"test_f1 =\nloss = 1":              answer.Blank,
		"# test_f1 = 0.796":                answer.Blank,
	} {
		if a := answer.Read(questions, text)[f1]; a.State != want {
			t.Errorf("%q gives %+v, want %s", text, a, want)
		}
	}
}

func TestWrittenAnswersRunOn(t *testing.T) {
	got := answer.Read(questions, "loss = 1\nwhy = First,\nloss: it falls.\n\n# A prompt\nrows = 2")
	if got[why].Text != "First,\nloss: it falls." || got[rows].Number.Value != 2 {
		t.Errorf("got %+v", got)
	}
}

func notebookOf(outputs ...any) string {
	content, _ := json.Marshal(map[string]any{"nbformat": 4, "cells": []any{
		map[string]any{"cell_type": "markdown", "source": "test_f1 = 0.1\n\nwhy: because"},
		map[string]any{"cell_type": "code", "source": "test_f1 = 0.2", "outputs": append([]any{}, outputs...)},
	}})
	return string(content)
}

func printed(text string) any {
	return map[string]any{"output_type": "stream", "name": "stdout", "text": text}
}

func TestFiles(t *testing.T) {
	whole := notebookOf(printed("test_f1 = 0."), printed("796\n"))
	for _, c := range []struct{ name, content, problem string }{
		{"work.ipynb", whole, ""},
		{"renamed.txt", whole, ""},
		{"renamed.ipynb", "test_f1 = 0.796", ""},
		{"shown.ipynb", notebookOf(map[string]any{"output_type": "execute_result", "data": map[string]any{"text/plain": `'loss = 1\ntest_f1 = 0.796'`}}), ""},
		{"text.html", "<title>Lab: 1</title><p>loss = 1<br>test_f1&nbsp;= <b>0.796</b></p>", ""},
		{"powershell.txt", "\xff\xfe" + strings.Join(strings.Split("test_f1 = 0.796\r\n", ""), "\x00") + "\x00", ""},
		{"empty.ipynb", "", "empty"},
		{"cut.ipynb", whole[:len(whole)/2], "truncated"},
		{"fresh.ipynb", notebookOf(), "never run"},
		{"answers.txt", "test_f1 = \n", "no answer is filled in"},
		{"answers.txt", "PK\x03\x04\x00", "not plain text"},
	} {
		sheet := answer.NewSheet(questions)
		err := sheet.ScanFile(c.name, []byte(c.content), nil)
		if c.problem == "" && (err != nil || sheet.Answers()[f1].Number.Value != 0.796) || c.problem != "" && (err == nil || !strings.Contains(err.Error(), c.problem) || !sheet.Empty()) {
			t.Errorf("%s gives %v and %+v, want %q", c.name, err, sheet.Answers(), c.problem)
		}
	}
}

func TestCodePage(t *testing.T) {
	for _, content := range []string{"best = Ліс", "best = \xcb\xb3\xf1"} {
		sheet := answer.NewSheet(questions)
		if err := sheet.ScanFile("a.txt", []byte(content), charmap.Windows1251); err != nil || sheet.Answers()[best].Label != "ліс" {
			t.Errorf("%q gives %v and %+v", content, err, sheet.Answers()[best])
		}
	}
}

func checkScan(t *testing.T, name string, content []byte) {
	sheet := answer.NewSheet(questions)
	if err := sheet.ScanFile(name, content, nil); (err != nil) != sheet.Empty() {
		t.Errorf("the error is %v, and Empty is %v", err, sheet.Empty())
	}
	for _, a := range sheet.Answers() {
		if math.IsNaN(a.Number.Value) || math.IsInf(a.Number.Value, 0) || a.State != answer.Readable && a.State != answer.Blank && a.Cause == "" {
			t.Errorf("got %+v", a)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("test_f1 = 79,6 %\nloss: np.float64(1e-3), rows = 1 521\nhelps = np.True_\nbest = 'a'\nwhy = so\nand so"), false)
	f.Add([]byte("<p>loss = 1.521,5<br><td>rows<td>2"), true)
	f.Fuzz(func(t *testing.T, content []byte, isPage bool) {
		checkScan(t, map[bool]string{false: "a.txt", true: "text.html"}[isPage], content)
	})
}

func FuzzNotebook(f *testing.F) {
	f.Add([]byte(notebookOf(printed("test_f1 = 0.796\n"), map[string]any{"output_type": "error", "ename": "E", "evalue": "v"})))
	f.Fuzz(func(t *testing.T, content []byte) { checkScan(t, "a.ipynb", content) })
}
