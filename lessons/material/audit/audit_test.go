package audit_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/audit"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

var results = lessons.Must((&lessons.Lesson{Analyse: func(r *lessons.Run) {
	r.Record("rows", 1521)
	r.Record("fraud_share", 0.16222)
	r.Record("top_price", 82000.0)
	r.Table("scores", "model", "f1", "precision", "recall").
		Add("linear", 0.83512, 0.85921, 0.8125).Add("forest", 0.80433, 0.83702, 0.77401)
	r.Record("spread", 1.5657)
	r.Record("noise", 1.7e-11, golden.Tolerance{Absolute: 1e-9, Reason: "rounding"})
	r.Record("test_f1", 0.79570)
}}).Run(nil)).Results

var figures = lessons.Must(lessons.ParseFigures("", []byte(`coursecheck figures 1
1521 rows
16.2% fraud_share
82e3 top_price
0.94 illustrative: made up
0.835 scores[linear].f1
0.859 scores[linear].precision
0.812 scores[linear].recall
0.804 scores[forest].f1
0.837 scores[forest].precision
0.774 scores[forest].recall
1.66 spread erratum: a slip
2.18e-11 noise
0.796 test_f1
`)))

const lecture = `Маємо 1 521 рядок, з них 16,2 % шахрайських, до 82 тисяч (тема 08).
Точність 0,94 нічого не означає.
0,835 0,859 0,812
0,804 0,837 0,774
Розкид 1,57, шум 2,18e-11, а на тесті 0,796.`

func parse(name, text string) *document.Document {
	return lessons.Must(document.Parse(name, []byte(text), nil))
}

// wrong lists the wrong figures as LINE:RESULT.
func wrong(r *audit.Report) string {
	var found []string
	for _, f := range r.Findings {
		if f.Status == audit.Wrong {
			found = append(found, fmt.Sprint(f.Number.Line, ":", f.Result()))
		}
	}
	return strings.Join(found, " ")
}

func TestCountsEachKindOfFigure(t *testing.T) {
	const want = "11 right, 0 wrong, 1 unchecked, 1 over-precise, 1 illustrative"
	if got := audit.New(results, figures).Check(parse("a.txt", lecture)).Summary(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTiesByOrderInAnyLanguage(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"0,837", "0,838", "4:scores[forest].precision"},
		{"0,837", "0,859", "4:scores[forest].precision"}, // another result
		{"1 521", "1 512", "1:rows"},                     // the first
		{"0,796", "0,844", "5:test_f1"},                  // the last
		{"82 ", "83 ", "1:top_price"},
		{"0,837", "0,85", "4:scores[forest].precision"},
		{"0,859 0,812", "0,851 0,819", "3:scores[linear].precision 3:scores[linear].recall"},
		{"1,57", "1,66", "5:spread"}, // the erratum

		{"0,837", "0,84", ""},
		{"0,837", "83,70%", ""},
		{"0,812", "0,813", ""}, // an exact half
		{"0,94", "0,97", ""},   // nothing stands behind it
		{"1 521", "близько 1500", ""},
		{"1,57", "1,66, а насправді 1,57", ""},
		{"0,835 0,859", "0,859 0,835", ""},
		{"\n0,804", "\nУ 2021 році було 0,777 і 45 %.\n0,804", ""},
	} {
		report := audit.New(results, figures).Check(parse("a.txt", strings.Replace(lecture, c.old, c.new, 1)))
		if got := wrong(report); got != c.want {
			t.Errorf("%q as %q: got %q, want %q", c.old, c.new, got, c.want)
		}
	}
}

func TestTiesASummaryByItsWords(t *testing.T) {
	const table = "| Model | Recall | F1 |\n|---|---|---|\n| Forest | %s | 0.804 |\n| Linear | 0.812 | 0.835 |"
	for text, want := range map[string]string{
		"The test F1 is 0.796.":                      "1 right, 0 wrong",
		"The test F1 is 0.769.":                      "0 right, 1 wrong",
		"Room 0.837 is upstairs.":                    "0 right, 0 wrong", // it only equals a result
		"Others report a recall of 0.912 elsewhere.": "0 right, 0 wrong",
		fmt.Sprintf(table, "0.774"):                  "4 right, 0 wrong",
		fmt.Sprintf(table, "0.512"):                  "3 right, 1 wrong",
		strings.Repeat("test F1 0.791\n", 20):        "0 right, 0 wrong", // a log
	} {
		if got := audit.New(results, figures).Check(parse("a.md", text)).Summary(); !strings.HasPrefix(got, want) {
			t.Errorf("%s\ngot %s, want %s", text, got, want)
		}
	}
}

func TestAFigureIsNotTiedAgainToANumberThatHappensToShowIt(t *testing.T) {
	text := strings.Replace(lecture, "0,796.", "0,596.\nЦе майже 0,8.", 1)
	if got := wrong(audit.New(results, figures).Check(parse("a.txt", text))); got != "5:test_f1" {
		t.Errorf("got %q", got)
	}
}

func TestAFigureThatLeftTheTextIsMissing(t *testing.T) {
	report := audit.New(results, figures).Check(parse("a.txt", strings.Replace(lecture, "0,804 0,837 0,774\n", "", 1)))
	const want = "[a.txt:3: missing: scores[forest].f1, published as 0.804 at published.txt:9, " +
		"should come after this line, with 2 more]"
	if got := fmt.Sprint(report.MissingLines()); got != want || report.Passes() || wrong(report) != "" {
		t.Errorf("got %s and %s", got, report.Summary())
	}
}

func TestOnlyTheFiguresAroundANumberDecideWhetherItIsWrong(t *testing.T) {
	results := lessons.Must((&lessons.Lesson{Analyse: func(r *lessons.Run) {
		table := r.Table("counts", "group", "rows", "errors")
		for i := 1; i <= 9; i++ {
			table.Add(i, 1000+111*i, 20+i)
		}
	}}).Run(nil)).Results
	published, rows := lessons.FiguresHeader, []string{}
	for i := 1; i <= 9; i++ {
		published += fmt.Sprintf("\n%d counts[%d].rows\n%d counts[%[2]d].errors", 1000+111*i, i, 20+i)
		rows = append(rows, fmt.Sprintf("0.%d: %d, %d", i, 1000+111*i, 20+i))
	}
	auditor := audit.New(results, lessons.Must(lessons.ParseFigures("", []byte(published))))
	moved := slices.Concat(rows[2:], rows[:2])
	for name, c := range map[string]struct{ text, old, new, want string }{
		"the first row is gone":  {strings.Join(rows[1:], "\n"), ", 26", ", 75", "5:counts[6].errors"},
		"the first rows moved":   {strings.Join(moved, "\n"), ", 26", ", 75", "4:counts[6].errors"},
		"a label takes its turn": {strings.Join(rows, "\n"), "0.6: 1666,", "0.6:", ""},
	} {
		if got := wrong(auditor.Check(parse("a.txt", strings.Replace(c.text, c.old, c.new, 1)))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestProseIsHeldToTheOutputBesideIt(t *testing.T) {
	const notebook = `{"cells": [
		{"cell_type": "code", "outputs": [{"output_type": "stream", "name": "stdout", "text": "test F1: 0.7957"}]},
		{"cell_type": "markdown", "source": "Маємо %s."}]}`
	for prose, want := range map[string]audit.Status{
		"0,80": audit.Right, "79.6%": audit.Right, "0.78": audit.Suspect, "0.25": audit.Unchecked,
	} {
		report := audit.New(results, nil).Check(parse("a.ipynb", fmt.Sprintf(notebook, prose)))
		if got := report.Findings[1].Status; got != want {
			t.Errorf("%s is %s, want %s", prose, got, want)
		}
	}
}

func TestADraftKeepsTheDocumentsDigits(t *testing.T) {
	draft := audit.New(results, nil).Record(parse("a.txt", strings.Replace(lecture, "0,837", "0,838", 1)))
	drafted := lessons.Must(lessons.ParseFigures("draft", []byte(draft)))
	failing := ""
	for _, f := range lessons.JudgeFigures(drafted, results) {
		if f.Status.Fails() {
			failing += f.Text + " " + f.Ref.String()
		}
	}
	if len(drafted) < 10 || failing != "0.838 scores[forest].precision" || !strings.Contains(draft, "# doubtful, line 4") {
		t.Errorf("%d figures, of which %q fail, in\n%s", len(drafted), failing, draft)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(lecture)
	auditor := audit.New(results, figures)
	f.Fuzz(func(t *testing.T, text string) {
		if d, err := document.Parse("a.md", []byte(text), nil); err == nil {
			lessons.Must(json.Marshal(auditor.Check(d)))
			lessons.Must(lessons.ParseFigures("draft", []byte(auditor.Record(d))))
		}
	})
}

func TestASummaryMaySkipRowsOfATable(t *testing.T) {
	results := lessons.Must((&lessons.Lesson{Analyse: func(r *lessons.Run) {
		r.Record("noise", 1.2e-11, golden.Tolerance{Absolute: 1e-7, Reason: "rounding"})
		r.Table("errors", "degree", "train", "test").Add(1, 1521, 1780).Add(3, 556, 843).Add(4, 540, 818).Add(9, 490, 2553)
	}}).Run(nil)).Results
	figures := lessons.Must(lessons.ParseFigures("", []byte(lessons.FiguresHeader+"\n2.18e-11 noise\n"+
		"1521 errors[1].train\n1780 errors[1].test\n556 errors[3].train\n843 errors[3].test\n490 errors[9].train\n2553 errors[9].test")))
	if got := wrong(audit.New(results, figures).Check(parse("a.txt", "1 1521 1780\n4 540 818\n9 490 2553"))); got != "" {
		t.Errorf("false alarms: %s", got)
	}
}
