package scoring_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/scoring"
)

func TestScoringReadsItsTableAsPeopleSaveIt(t *testing.T) {
	var saved bytes.Buffer
	if err := scoring.Lesson.Exercises[0].Draw(42, 0).Tables["data.csv"].WriteCSV(&saved); err != nil {
		t.Fatal(err)
	}
	clean := saved.String()
	header, body, _ := strings.Cut(clean, "\n")
	run := func(text string) (*lessons.Outcome, error) {
		file := filepath.Join(t.TempDir(), "loans.csv")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return scoring.Lesson.Run(lessons.Must(scoring.Lesson.Set("data=" + file)))
	}

	european := strings.NewReplacer(",", ";", ".", ",", "\n", "\r\n")
	untidy := "\ufeffLoan applications\r\n\r\n" + european.Replace(strings.ToUpper(header)+"\n"+body)
	generated := lessons.Must(scoring.Lesson.Run(nil))
	if moved := golden.Compare(generated.Results, lessons.Must(run(untidy)).Results); moved != nil {
		t.Error(golden.Explain(moved))
	}

	for want, text := range map[string]string{
		"housing_rent":        strings.Replace(clean, "housing_rent", "rent", 1),
		"2 is neither 1":      strings.Replace(clean, ",1\n", ",2\n", 1),
		"has 3 applications,": strings.Join(strings.SplitAfterN(clean, "\n", 5)[:4], ""),
	} {
		_, err := run(text)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "loans.csv") {
			t.Errorf("got %v, want the file and %q", err, want)
		}
	}
}
