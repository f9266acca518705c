package export

import (
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
)

// gradesTable has a row for everyone. Points that are not yet known are left empty.
func gradesTable(c *grade.Class) [][]string {
	rows := [][]string{
		{"id", "name", "score", "max_score", "status", "mistakes", "email", "late", "flags", "notes", "source"},
	}
	for _, q := range c.Key.Questions {
		rows[0] = append(rows[0], q.Name)
	}
	for _, r := range c.Results {
		score, notes := "", r.Concerns()
		if r.Score != nil {
			score = spreadsheet.Points(*r.Score)
		}
		if r.IsUnexplained() {
			notes = append(notes, "unexplained")
		}
		if r.Penalty > 0 || r.PastCutOff {
			notes = append(notes, r.LateNote())
		}
		row := []string{
			r.ID, r.Name, score, spreadsheet.Points(c.Key.MaxScore()), string(r.Status),
			strings.Join(r.MistakeLabels(), " "),
			r.Email, string(r.Late), strings.Join(r.Flags, "; "), strings.Join(notes, "; "), r.Source,
		}
		for i, m := range r.Questions {
			if row = append(row, ""); r.Settled(i) {
				row[len(row)-1] = spreadsheet.Points(m.Points)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// writtenTable has a row for each answer in words.
func writtenTable(c *grade.Class) [][]string {
	rows := [][]string{{"id", "name", "question", "answer"}}
	for _, r := range c.Results {
		for _, m := range r.Questions {
			if m.Verdict == grade.UnmarkedAnswer {
				rows = append(rows, []string{r.ID, r.Name, m.Question, m.Answer})
			}
		}
	}
	return rows
}
