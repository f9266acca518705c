package answer_test

import (
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
)

var questions = []lessons.Question{
	{Name: "test_f1", Kind: lessons.Decimal, Decimals: 3, Prompt: "F1 at a threshold of 0.5."},
	{Name: "loss", Kind: lessons.Decimal, Decimals: 3},
	{Name: "rows", Kind: lessons.Whole},
	{Name: "helps", Kind: lessons.YesOrNo},
	{Name: "best", Kind: lessons.Label},
	{Name: "why", Kind: lessons.Written},
}

const f1, loss, rows, best, why = 0, 1, 2, 4, 5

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
		{f1, "test_f1 = ０．７９６", 0.796},
		{f1, "test_f1 — 0.796", 0.796},
		{f1, "2 - test_f1 - -0.796", -0.796},
		{f1, "test_f1 –0.796", -0.796},
		{f1, "test_f1 -> 0.796 (rounded)", 0.796},
		{f1, "loss=1 test_f1=0.796", 0.796},
		{f1, "| name | value |\n|---|---|\n| `test_f1` | 0.796 |", 0.796},
		{f1, "| loss | test_f1 |\n|---|---|\n| 1 | 0.796 |", 0.796},
		{f1, "$test\\_f1 = 0.796$", 0.796},
		{f1, "test_f1 = 79.6 percent", 0.796},
		{f1, "test_f1 = 12,5 грн.", 12.5},
		{f1, "test_f1 = ...\ntest_f1 = 0.796", 0.796},
		{rows, "rows = 1 521 rows", 1521},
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
		"test_f1 = 0.796 or 0.783":                       answer.Unreadable,
		"test_f1 = 0.796, 0.783":                         answer.Unreadable,
		"test_f1 = 0 796":                                answer.Unreadable,
		"test_f1 = 37/49":                                answer.Unreadable,
		"test_f1 = abc":                                  answer.Unreadable,
		"test_f1 = nan":                                  answer.Unreadable,
		"test_f1 = inf":                                  answer.Unreadable,
		"test_f1 = 1e999":                                answer.Unreadable,
		"f1_test = 0.796":                                answer.Unreadable,
		"test_f1 = 1,521":                                answer.Ambiguous,
		"test_f1 = 0.796\ntest_f1 = 0.783":               answer.Ambiguous,
		"test_f1 =\nloss = 1":                            answer.Blank,
		"# test_f1 = 0.796":                              answer.Unreadable,
		"test_f1 = 5 thousand":                           answer.Unreadable,
		"test_f1 = 0.8 or so":                            answer.Unreadable,
		"My test_f1 is 0.796":                            answer.Unreadable,
		"loss = 1\nthe score is high":                    answer.Unreadable,
		"test_f1: 0.75\ntest_f1 = 0.796":                 answer.Ambiguous,
		"test_f1 = 0.75\ntest_f1 = about 0.8":            answer.Ambiguous,
		"test_f1 = 0.75\nfinal test_f1 = 0.8123":         answer.Ambiguous,
		"# A score above 0.5 (to 3 decimals)\ntest_f1 =": answer.Blank,
	} {
		if a := answer.Read(questions, text)[f1]; a.State != want {
			t.Errorf("%q gives %+v, want %s", text, a, want)
		}
	}
}

func TestWrittenAnswersArriveWhole(t *testing.T) {
	for _, essay := range []string{
		"First,\nloss: it falls.\n\nAnd then",
		"Because\nloss = 1\nis too high.",
		"It ends with\nloss = 1",
		"# Heading\n  indented\n#2 is worse (by far)",
		"See\n```python\nloss = 0\n```",
		"best: the one that we saw win on every fold",
		"So\nwhy = a good question",
	} {
		for _, text := range []string{
			"loss = 1\nwhy = " + essay + "\n\n# How many? (a whole number)\nrows = 2\nSigned",
			"loss = 1\r\nwhy:\r\n" + essay + "\r\nrows:\r\n2\r\n",
		} {
			got := answer.Read(questions, text)
			if got[why].Text != essay || got[loss].Number.Value != 1 || got[rows].Number.Value != 2 {
				t.Errorf("%q gives %+v", text, got)
			}
		}
	}
	if got := answer.Read(questions, "loss = 1\nwhy = In fact\nloss = 2\nafter all"); got[loss].State != answer.Ambiguous {
		t.Errorf("a written answer that contradicts another gives %+v", got[loss])
	}
	if got := answer.Read(questions, "why = "+strings.Repeat("so ", 10_000))[why]; !strings.Contains(got.Cause, "cut short") {
		t.Errorf("a very long answer has the cause %q", got.Cause)
	}
}
