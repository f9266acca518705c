package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
)

// A Change is a mark that differs from the last run's.
type Change struct {
	ID        string   `json:"id"`
	Before    string   `json:"before"`
	After     string   `json:"after"`
	Questions []string `json:"questions,omitzero"` // whose points differ
	Cause     string   `json:"cause"`
}

type storedMark struct {
	Score   *float64     `json:"score"`
	Status  grade.Status `json:"status"`
	Points  []float64    `json:"points"`
	Work    string       `json:"work,omitzero"`
	Grounds []string     `json:"grounds,omitzero"`
}

func markOf(r *grade.Result) storedMark {
	points := mlref.Map(r.Questions, func(m grade.QuestionMark) float64 { return m.Points })
	return storedMark{r.Score, r.Status, points, r.Work(), r.Grounds()}
}

func marksOf(c *grade.Class) storedMarks {
	marks := storedMarks{
		header: header{marksFormat, c.Key.ID}, MaxScore: c.Key.MaxScore(), Reweighted: c.Reweighted,
		Marks: map[string]storedMark{},
	}
	for i := range c.Results {
		marks.Marks[c.Results[i].ID] = markOf(&c.Results[i])
	}
	return marks
}

// spell gives the score, with the maximum unless that is 0, and the status unless the mark is final.
func (m storedMark) spell(maxScore float64) string {
	if m.Score == nil {
		return string(cmp.Or(m.Status, "not enrolled"))
	}
	text := spreadsheet.Points(*m.Score)
	if maxScore != 0 {
		text += " of " + spreadsheet.Points(maxScore)
	}
	if m.Status != grade.Graded {
		text += fmt.Sprintf(" (%s)", m.Status)
	}
	return text
}

// changesSince lists the marks that differ from those of an earlier run, if there was one.
func (now storedMarks) changesSince(then storedMarks, c *grade.Class) []Change {
	changes := []Change{}
	if then.Format == 0 {
		return changes
	}
	var maxThen, maxNow float64 // which are shown only if they differ
	if then.MaxScore = cmp.Or(then.MaxScore, now.MaxScore); then.MaxScore != now.MaxScore {
		maxThen, maxNow = then.MaxScore, now.MaxScore
	}
	for _, r := range c.Results {
		before, after := then.Marks[r.ID], now.Marks[r.ID]
		change := Change{ID: r.ID, Before: before.spell(maxThen), After: after.spell(maxNow)}
		if before.Score != nil && after.Score != nil && len(before.Points) == len(after.Points) {
			for j, q := range c.Key.Questions {
				if before.Points[j] != after.Points[j] {
					change.Questions = append(change.Questions, q.Name)
				}
			}
		}
		if change.Before == change.After && change.Questions == nil {
			continue
		}
		causes := differences(slices.Concat(before.Grounds, then.Reweighted), slices.Concat(after.Grounds, now.Reweighted))
		switch {
		case before.Status == "":
			causes = slices.Insert(causes, 0, "newly enrolled")
		case before.Work == "": // as in format 1
			causes = slices.Insert(causes, 0, "the last run kept no record of the work, which may have changed")
		case before.Work != after.Work:
			causes = slices.Insert(causes, 0, "now from "+cmp.Or(r.Source, "no work"))
		}
		change.Cause = cmp.Or(strings.Join(causes, "; "), "the same work is now read or judged differently")
		changes = append(changes, change)
	}
	return changes
}

// differences lists the grounds of a mark that are new, and then those that are gone.
func differences(before, after []string) (causes []string) {
	for _, ground := range after {
		if !slices.Contains(before, ground) {
			causes = append(causes, ground)
		}
	}
	for _, ground := range before {
		if !slices.Contains(after, ground) {
			causes = append(causes, "no longer "+ground)
		}
	}
	return causes
}
