package export

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
)

func (f *Folder) writeTables(c *grade.Class, report *Report) error {
	grades := [][]string{{"id", "name", "score", "max_score", "status", "mistakes", "email", "late", "flags", "notes", "source"}}
	written := [][]string{{"id", "name", "question", "answer"}}
	unmatched := [][]string{{"source", "cause"}}
	for _, q := range c.Key.Questions {
		grades[0] = append(grades[0], q.Name)
	}
	for _, r := range c.Results {
		row := []string{
			r.ID, r.Name, "", spreadsheet.Points(report.MaxScore), string(r.Status), strings.Join(r.Mistakes, " "),
			r.Email, string(r.Late), strings.Join(r.Flags, "; "), strings.Join(r.Concerns(), "; "), r.Source,
		}
		if r.Score != nil {
			row[2] = spreadsheet.Points(*r.Score)
		}
		for _, m := range r.Questions {
			if r.Adjustment(m.Question) == nil && (r.Cause != "" || m.Verdict.Pending()) {
				row = append(row, "")
			} else {
				row = append(row, spreadsheet.Points(m.Points))
			}
			if m.Verdict == grade.UnmarkedAnswer {
				written = append(written, []string{r.ID, r.Name, m.Question, m.Answer})
			}
		}
		grades = append(grades, row)
	}
	for _, u := range c.Unmatched {
		unmatched = append(unmatched, []string{u.Source, u.Cause})
	}

	err := cmp.Or(f.write(GradesFile, spreadsheet.CSV(grades)), f.write(UnmatchedFile, spreadsheet.CSV(unmatched)))
	if report.Written = len(written) > 1; report.Written || exists(f.Path, WrittenFile) {
		err = cmp.Or(err, f.write(WrittenFile, spreadsheet.CSV(written)))
	}
	if report.Gradebook != nil {
		err = cmp.Or(err, f.write(report.Gradebook.File, report.Gradebook.Content))
	}
	return err
}

// remind keeps a row without points in the folder's own adjustments for each
// answer that waits for a person. What the instructor wrote keeps its bytes.
func (f *Folder) remind(c *grade.Class, encoding string) error {
	if f.last.Adjustments != "" {
		return nil
	}
	header := spreadsheet.CSV([][]string{append(slices.Clip(grade.AdjustmentColumns), "answer")})
	t, err := tablefile.Parse(AdjustmentsFile, header, tablefile.Options{})
	if exists(f.Path, AdjustmentsFile) {
		t, err = openAdjustments(filepath.Join(f.Path, AdjustmentsFile), encoding)
	}
	if err != nil {
		return err
	}
	id, question, shown := t.Find("id"), t.Find("question"), t.Find("answer")
	if min(id, question, shown) < 0 || t.Sheet != "" || t.Dialect.Encoding != "" {
		return nil // the instructor has made the table their own
	}

	noted := map[[2]string]bool{}
	body := slices.DeleteFunc(t.Rows[t.Header+1:], func(row tablefile.Row) bool {
		for column := range row.Cells {
			if column != id && column != question && column != shown && roster.Cell(row, column) != "" {
				noted[[2]string{roster.Cell(row, id), roster.Cell(row, question)}] = true
				return false
			}
		}
		return roster.Cell(row, shown) != "" // an old reminder
	})
	for _, r := range c.Results {
		for _, m := range r.Waiting() {
			cells := make([]string, len(t.Names()))
			cells[id], cells[question], cells[shown] = spreadsheet.Text(r.ID), m.Question, spreadsheet.Text(cmp.Or(m.Answer, m.Cause))
			if !noted[[2]string{cells[id], m.Question}] {
				body = append(body, tablefile.Row{Cells: cells})
			}
		}
	}
	t.Rows = append(t.Rows[:t.Header+1], body...)
	var content bytes.Buffer
	if err := t.WriteCSV(&content); err != nil {
		return err
	}
	return f.write(AdjustmentsFile, spreadsheet.Marked(content.Bytes()))
}

func openAdjustments(path, encoding string) (*tablefile.Table, error) {
	return tablefile.Open(path, tablefile.Options{Encoding: encoding, Headers: grade.AdjustmentColumns})
}

func hasPoints(path string) bool {
	t, err := openAdjustments(path, "windows-1252") // any code page will do for digits
	return err == nil && slices.ContainsFunc(t.Body(), func(row tablefile.Row) bool { return roster.Cell(row, t.Find("points")) != "" })
}
