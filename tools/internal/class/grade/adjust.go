package grade

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

// AdjustmentColumns are those of the instructor's table. The reason may be absent.
var AdjustmentColumns = []string{"id", "question", "points", "reason"}

// An Adjustment is a person's mark. Its points replace those of its question
// or, if it has none, are added to the total.
type Adjustment struct {
	Question string  `json:"question"`
	Points   float64 `json:"points"`
	Reason   string  `json:"reason"`
}

// readAdjustments refuses a table with any fault, since skipping a row would
// be a wrong mark. A row without points is only a reminder.
func (c *Class) readAdjustments(path, encoding string) (map[int][]Adjustment, error) {
	if path == "" {
		return nil, nil
	}
	t, err := tablefile.Open(path, tablefile.Options{Encoding: encoding, Headers: AdjustmentColumns})
	if err != nil {
		return nil, err
	}
	id, question, points, reason := t.Find(append([]string{"id"}, roster.IdentityHeaders()...)...), t.Find("question"), t.Find("points"), t.Find("reason")
	if min(id, question, points) < 0 {
		return nil, fmt.Errorf("%s: adjustments need the columns %s", path, strings.Join(AdjustmentColumns, ", "))
	}
	byStudent, names := map[int][]Adjustment{}, answer.NewSheet(c.Key.Questions)
	for _, row := range t.Body() {
		if roster.Cell(row, points) == "" {
			continue
		}
		student, err := c.Index.Find(roster.Cell(row, id))
		if err != nil {
			return nil, t.Errorf(row, id, "%w", err)
		}
		a, asked := Adjustment{Reason: roster.Cell(row, reason)}, lessons.Question{}
		if name := roster.Cell(row, question); names.Question(name) >= 0 {
			asked = c.Key.Questions[names.Question(name)]
			a.Question = asked.Name
		} else if name != "" && !strings.EqualFold(name, "total") {
			return nil, t.Errorf(row, question, "no question is named %q; write total for the whole mark", name)
		}
		if a.Question != "" && slices.ContainsFunc(byStudent[student], func(other Adjustment) bool { return other.Question == a.Question }) {
			return nil, t.Errorf(row, question, "an earlier row gives %s points for %s too", roster.Cell(row, id), a.Question)
		}
		if a.Points, err = c.readPoints(roster.Cell(row, points), asked); err != nil {
			return nil, t.Errorf(row, points, "%w", err)
		}
		byStudent[student] = append(byStudent[student], a)
	}
	return byStudent, nil
}

// readPoints reads the points for a question, or for the total if it is the zero Question.
func (c *Class) readPoints(cell string, q lessons.Question) (float64, error) {
	a := answer.Read([]lessons.Question{{Name: "points", Kind: lessons.Decimal}}, "points = "+cell)[0]
	switch points, most := a.Number.Value, c.Key.MaxScore(); {
	case a.State != answer.Readable || strings.Contains(cell, "%"):
		return 0, fmt.Errorf("%q is not a number of points", cell)
	case q.Name == "" && (points < -most || points > most):
		return 0, fmt.Errorf("%s is more than the %v points of the whole exercise", cell, most)
	case q.Name != "" && strings.HasPrefix(cell, "+"):
		return 0, errors.New("these points replace the question's, so write them without a sign")
	case q.Name != "" && (points < 0 || points > q.Points):
		return 0, fmt.Errorf("%s is worth from 0 to %v points, not %s; give a bonus or a penalty under the question total", q.Name, q.Points, cell)
	}
	return a.Number.Value, nil
}
