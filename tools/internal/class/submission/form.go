package submission

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
)

var timeHeaders = []string{"timestamp", "completion time", "submitted", "submitted on", "submitted at", "submission time", "time", "date"}

// A form is an export with a row for each response.
type form struct {
	*tablefile.Table
	body      []tablefile.Row
	questions map[int]int // by column
}

func (r Reader) readForm(path string) (submissions []Submission, unmatched []Unmatched, err error) {
	names := mlref.Map(r.Questions, func(q lessons.Question) string { return q.Name })
	table, err := tablefile.Open(path, tablefile.Options{Encoding: r.Encoding, Headers: slices.Concat(names, roster.IdentityHeaders(), timeHeaders)})
	if err != nil {
		return nil, nil, err
	}
	f := form{Table: table, body: table.Body()}
	if f.questions, err = r.questionColumns(table.Names()); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	identities, times, answered := r.identityColumns(f), f.times(), false
	if len(identities) == 0 && len(f.body) > 0 {
		return nil, nil, fmt.Errorf("%s: no column has an id, login or email that is on the roster", path)
	}
	for i, row := range f.body {
		s := r.readResponse(f, row)
		s.Source, s.Time = fmt.Sprintf("%s, row %d", path, row.Line), times[i]
		s.Digest = digest(row.Cells...)
		answered = answered || s.Problem == ""
		if s.Student, err = r.respondent(row, identities); err != nil {
			unmatched = append(unmatched, Unmatched{s.Source, err.Error()})
		} else {
			submissions = append(submissions, s)
		}
	}
	if len(f.questions) == 0 && !answered {
		return nil, nil, fmt.Errorf("%s: no column's title has the name of a question (%s)", path, strings.Join(names, ", "))
	}
	return submissions, unmatched, nil
}

// questionColumns matches a title that is a question's name or prompt, or else has the name in it.
func (r Reader) questionColumns(titles []string) (map[int]int, error) {
	columns, sheet := map[int]int{}, answer.NewSheet(r.Questions)
	plain := func(text string) string { return answer.Fold(strings.Trim(strings.ReplaceAll(text, "`", ""), ".? ")) }
	whole := func(title string) int {
		return max(sheet.Question(title), slices.IndexFunc(r.Questions, func(q lessons.Question) bool { return plain(q.Prompt) == plain(title) }))
	}
	within := func(title string) int {
		// Microsoft's and Google's quizzes add these columns beside each question.
		if strings.HasPrefix(title, "Points - ") || strings.HasPrefix(title, "Feedback - ") || strings.HasSuffix(title, "[Score]") || strings.HasSuffix(title, "[Feedback]") {
			return -1
		}
		for word := range strings.FieldsFuncSeq(title, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' }) {
			if question := sheet.Question(word); question >= 0 {
				return question
			}
		}
		return -1
	}
	settled := map[int]bool{}
	for _, match := range []func(string) int{whole, within} {
		found := map[int]int{}
		for column, title := range titles {
			question := match(title)
			if _, taken := columns[column]; taken || title == "" || question < 0 || settled[question] {
				continue
			}
			if other, twice := found[question]; twice {
				return nil, fmt.Errorf("both %.80q and %.80q could be %s: rename one of the columns", titles[other], title, r.Questions[question].Name)
			}
			found[question], columns[column] = column, question
		}
		for question := range found {
			settled[question] = true
		}
	}
	return columns, nil
}

// identityColumns returns the columns that name students, in whatever language
// they are titled: each that has their addresses, and the best of the others.
func (r Reader) identityColumns(f form) (columns []int) {
	best, most := -1, 0
	for column := range f.Names() {
		if _, isQuestion := f.questions[column]; isQuestion {
			continue
		}
		serial := column == 0 && f.Find("completion time", "start time") > 0 // Microsoft's ID counts responses
		known, addresses := 0, 0
		for _, row := range f.body {
			if _, err := r.Class.Find(roster.Cell(row, column)); err == nil {
				known++
				addresses += strings.Count(roster.Cell(row, column), "@")
			}
		}
		if addresses > 0 {
			columns = append(columns, column)
		} else if known > most && !serial && (2*known > len(f.body) || slices.Contains(roster.IdentityHeaders(), answer.Fold(f.Names()[column]))) {
			best, most = column, known
		}
	}
	if best >= 0 {
		columns = append(columns, best)
	}
	return columns
}

// respondent requires all of a row's identities that are on the roster to agree.
func (r Reader) respondent(row tablefile.Row, identities []int) (student int, err error) {
	student = -1
	for _, column := range identities {
		named, unknown := r.Class.Find(roster.Cell(row, column))
		switch {
		case unknown != nil:
			err = cmp.Or(err, unknown)
		case student >= 0 && named != student:
			return -1, errors.New("the row names two different students")
		default:
			student = named
		}
	}
	if student < 0 {
		return -1, err
	}
	return student, nil
}

// times reads the column that is titled as a time or else the first.
func (f form) times() []timestamp.Time {
	column := max(f.Find(timeHeaders...), 0)
	return timestamp.Column(mlref.Map(f.body, func(row tablefile.Row) string { return row.Cells[column] }))
}

func (r Reader) readResponse(f form, row tablefile.Row) Submission {
	sheet := answer.NewSheet(r.Questions)
	for column, cell := range row.Cells {
		if question, ok := f.questions[column]; ok {
			sheet.Set(question, cell)
		} else if len(f.questions) == 0 && strings.ContainsAny(cell, "=\n") { // one box, for all the lines
			sheet.ScanText(cell)
		}
	}
	if sheet.Empty() {
		return Submission{Problem: answer.ErrUnfilled.Error()}
	}
	answers := sheet.Answers()
	for i, a := range answers {
		if len(f.questions) > 0 && a.State == answer.Blank && a.Cause != "" {
			answers[i] = answer.Answer{State: answer.Unreadable, Cause: "no column's title has this name"}
		}
	}
	return Submission{Answers: answers}
}
