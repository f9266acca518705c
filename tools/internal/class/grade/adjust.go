package grade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
)

// AdjustmentColumns are those of the instructor's table. It needs the first two, and points or value.
var AdjustmentColumns = []string{"id", "question", "points", "reason", "answer", "value"}

// What the table's id and question columns may hold, besides students, questions and the names of [settings].
const (
	wholeClass = "all"
	Total      = "total"
	handedIn   = "handed in"
)

// An Adjustment is a row of the instructor's table that concerns one piece of work. It gives one of three things:
// points, the answer as a person reads it, or the time at which the work was handed in.
type Adjustment struct {
	Question string  `json:"question"`       // empty for the total, or for a time
	Points   float64 `json:"points"`         // which replace the question's, or are added to the total
	Value    string  `json:"value,omitzero"` // the answer or the time
	Reason   string  `json:"reason"`

	question int // the position of Question, or -1
	answer   answer.Answer
	time     timestamp.Time
	shown    string // the row's answer cell, which may say what work it is for
	row      string // the file and row, for messages
}

// IsTotal reports whether the adjustment adds points to the total.
func (a Adjustment) IsTotal() bool { return a.Question == "" && a.Value == "" }

func (a Adjustment) String() string {
	switch {
	case a.IsTotal():
		return fmt.Sprintf("%+g on the total", a.Points)
	case a.Question == "":
		return "handed in " + a.Value
	case a.Value != "":
		return fmt.Sprintf("%s read as %s", a.Question, a.Value)
	}
	return fmt.Sprintf("%s marked %g by hand", a.Question, a.Points)
}

// adjustments is all that the instructor's table says. A group's rows are filed under its first member.
type adjustments struct {
	key   *answerkey.Key
	class *roster.Index
	names *answer.Sheet

	worth    map[int]float64 // the new points of a question, by its position
	settings map[int][]setting
	byWork   map[int][]Adjustment
}

// everyone stands for the whole class where a student's position would.
const everyone = -1

// OpenAdjustments opens the instructor's table.
func OpenAdjustments(path, encoding string) (*tablefile.Table, error) {
	return tablefile.Open(path, tablefile.Options{Encoding: encoding, Headers: AdjustmentColumns})
}

// readAdjustments reads a table, which may be nil. It refuses one with any fault, since to skip a row would be to
// give a wrong mark. A row with neither points nor a value is only a reminder.
func readAdjustments(t *tablefile.Table, key *answerkey.Key, class *roster.Index) (*adjustments, error) {
	all := &adjustments{
		key: key, class: class, names: answer.NewSheet(key.Questions),
		worth: map[int]float64{}, settings: map[int][]setting{}, byWork: map[int][]Adjustment{},
	}
	if t == nil {
		return all, nil
	}
	id, question := t.Find(append([]string{"id"}, roster.IdentityHeaders()...)...), t.Find("question")
	points, value, reason, shown := t.Find("points"), t.Find("value"), t.Find("reason"), t.Find("answer")
	if min(id, question, max(points, value)) < 0 {
		return nil, fmt.Errorf("%s: adjustments need the columns id and question, and points or value", t.Name)
	}
	for _, row := range t.Body() {
		cell := func(column int) string { return roster.Cell(row, column) }
		filled := points
		switch {
		case cell(points) == "" && cell(value) == "":
			continue
		case cell(points) != "" && cell(value) != "":
			return nil, t.Errorf(row, value, "a row gives points or a value, but not both")
		case cell(value) != "":
			filled = value
		}
		student, err := all.findStudent(cell(id))
		if err != nil {
			return nil, t.Errorf(row, id, "%w", err)
		}
		a := Adjustment{Reason: cell(reason), shown: cell(shown), row: fmt.Sprintf("%s, row %d", t.Name, row.Line)}
		if err := all.add(student, cell(question), cell(filled), filled == value, a); errors.Is(err, errUnknownName) {
			return nil, t.Errorf(row, question, "%q %w", cell(question), err)
		} else if err != nil {
			return nil, t.Errorf(row, filled, "%w", err)
		}
	}
	if len(all.worth) > 0 && all.reweighted().MaxScore() == 0 {
		return nil, fmt.Errorf("%s drops every question", t.Name)
	}
	return all, nil
}

func (all *adjustments) findStudent(identity string) (int, error) {
	student, err := all.class.Find(identity)
	switch {
	case identity == "*" || err != nil && strings.EqualFold(identity, wholeClass):
		return everyone, nil
	case err != nil:
		return 0, err
	}
	return all.class.Group(student)[0], nil
}

var errUnknownName = errors.New("is neither a question nor one of: total, handed in, due date, cut-off, late penalty, counts")

// add files a row, given what it is about and the text of its points or value.
func (all *adjustments) add(student int, name, text string, isValue bool, a Adjustment) (err error) {
	a.question = all.names.Question(name)
	name = cmp.Or(answer.Fold(name), Total)
	switch {
	case a.question < 0 && name != Total && name != handedIn:
		return all.addSetting(student, name, text)
	case student == everyone && a.question >= 0:
		return all.addWorth(a.question, text)
	case student == everyone:
		return errors.New("this is given to one student at a time")
	case a.question >= 0 && isValue:
		q := all.key.Questions[a.question]
		a.Question, a.Value = q.Name, text
		a.answer, err = readCorrection(q, text)
	case a.question >= 0:
		q := all.key.Questions[a.question]
		a.Question = q.Name
		a.Points, err = readPoints(q, text)
	case name == handedIn:
		a.Value = text
		a.time, err = timestamp.Deadline(text)
	default:
		a.Points, err = readTotal(text, all.key.MaxScore())
	}
	all.byWork[student] = append(all.byWork[student], a)
	return err
}

func (all *adjustments) addSetting(student int, name, text string) error {
	s := setting{cmp.Or(settingSynonyms[name], name), text}
	if settings[s.name] == nil {
		return errUnknownName
	}
	if slices.ContainsFunc(all.settings[student], func(other setting) bool { return other.name == s.name }) {
		return fmt.Errorf("an earlier row sets %q too", s.name)
	}
	all.settings[student] = append(all.settings[student], s)
	return settings[s.name](&policy{}, text)
}

func (all *adjustments) addWorth(question int, text string) error {
	const most = 1000 // far above any real question, and low enough for the class page's chart
	if _, twice := all.worth[question]; twice {
		return fmt.Errorf("an earlier row says what %s is worth too", all.key.Questions[question].Name)
	}
	if text = strings.ToLower(text); text == "dropped" || text == "drop" {
		text = "worth 0"
	}
	number, isWorth := strings.CutPrefix(text, "worth")
	worth, err := readNumber(number)
	if !isWorth || err != nil || worth < 0 || worth > most {
		return fmt.Errorf(`for the whole class, write "dropped" or a new worth such as "worth 2", up to %d`, most)
	}
	all.worth[question] = worth
	return nil
}

// reweighted returns the key with the questions' new points.
func (all *adjustments) reweighted() *answerkey.Key {
	key := *all.key
	key.Questions = slices.Clone(key.Questions)
	for question, worth := range all.worth {
		key.Questions[question].Points = worth
	}
	return &key
}

func readCorrection(q lessons.Question, text string) (answer.Answer, error) {
	a := answer.Read([]lessons.Question{q}, q.Name+" = "+text)[0]
	switch {
	case q.Kind == lessons.Written:
		return a, fmt.Errorf("%s is answered in words, so give it points", q.Name)
	case a.State != answer.Readable:
		return a, fmt.Errorf("%q cannot be read as an answer to %s: %s", text, q.Name, a.Cause)
	}
	return a, nil
}

func readPoints(q lessons.Question, text string) (float64, error) {
	points, err := readNumber(text)
	switch {
	case err != nil:
		return 0, err
	case strings.HasPrefix(text, "+"):
		return 0, errors.New("these points replace the question's, so write them without a sign")
	case points < 0 || points > q.Points:
		return 0, fmt.Errorf("%s is worth from 0 to %v points, not %s; give a bonus or a penalty under the question total",
			q.Name, q.Points, text)
	}
	return points, nil
}

func readTotal(text string, most float64) (float64, error) {
	points, err := readNumber(text)
	if err == nil && (points < -most || points > most) {
		return 0, fmt.Errorf("%s is more than the %v points of the whole exercise", text, most)
	}
	return points, err
}

// readNumber reads a number of points, in any spelling that a student's answer may have but for a percentage or a unit.
func readNumber(text string) (float64, error) {
	a := answer.Read([]lessons.Question{{Name: "points", Kind: lessons.Decimal}}, "points = "+text)[0]
	if a.State != answer.Readable || strings.Trim(text, "0123456789.,+-−– 'eE") != "" {
		return 0, fmt.Errorf("%q is not a number of points", text)
	}
	return a.Number.Value, nil
}
