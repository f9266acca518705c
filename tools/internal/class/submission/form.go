package submission

import (
	"fmt"
	"regexp"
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

// A form is an export with a row for each response.
type form struct {
	*tablefile.Table
	body      []tablefile.Row
	questions map[int]int // by column
}

func (r Reader) readForm(path string, export file) (submissions []Submission, unmatched []Unmatched, err error) {
	names := mlref.Map(r.Questions, func(q lessons.Question) string { return q.Name })
	f, err := r.openForm(path, export, names)
	if err != nil {
		return nil, nil, err
	}
	identities, nameIn, times := r.identityColumns(f), r.Columns.NameIn(f.Table), f.times(r.Columns)
	answered := len(f.questions) > 0
	for i, row := range f.body {
		s := r.readResponse(f, row)
		s.Source, s.Time = fmt.Sprintf("%s, row %d", path, row.Line), times[i]
		answered = answered || s.Problem == ""
		if s.Student, err = r.respondent(row, identities, nameIn(row)); err != nil {
			s.Student, err = r.givenOwner(s.Source, err)
		}
		if err != nil {
			unmatched = append(unmatched, Unmatched{s.Source, err.Error()})
		} else {
			submissions = append(submissions, s)
		}
	}
	switch {
	case len(submissions) == 0 && len(identities) == 0 && len(f.body) > 0:
		return nil, nil, fmt.Errorf("%s: no column has an id, login, email or name that is on the roster; "+
			"--columns id=TITLE names one", path)
	case !answered:
		return nil, nil, fmt.Errorf("%s: no column's title has the name of a question (%s)",
			path, strings.Join(names, ", "))
	}
	return submissions, unmatched, nil
}

func (r Reader) openForm(path string, export file, questions []string) (f form, err error) {
	if export.size > MaxBytes {
		return f, fmt.Errorf("%s: the export is larger than the limit of 100 MB", path)
	}
	content, err := export.read()
	if err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	headers := slices.Concat(questions, r.Columns.Titles(roster.Email, roster.ID, roster.Login, roster.Name, roster.Time))
	f.Table, err = tablefile.Parse(path, content, tablefile.Options{Encoding: r.Encoding, Headers: headers})
	if err != nil {
		return f, err
	}
	f.body = slices.DeleteFunc(f.Body(), func(row tablefile.Row) bool { return roster.IsNobody(f.Table, row) })
	if f.questions, err = r.questionColumns(f.Names()); err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	return f, r.Columns.Check(f.Table)
}

// column returns the cells of a column, which are empty if there is no such column.
func (f form) column(position int) []string {
	return mlref.Map(f.body, func(row tablefile.Row) string { return roster.Cell(row, position) })
}

// quizTitle matches the columns that Microsoft's and Google's quizzes add beside each question.
var quizTitle = regexp.MustCompile(`^(Points|Feedback|Бали|Відгук|Баллы|Отзыв) [-–—] |` +
	`\[(Score|Feedback|Оцінка|Бали|Відгук|Баллы|Количество баллов|Отзыв)\]$`)

// questionColumns matches a title that is a question's name or prompt, or else has the name in it.
func (r Reader) questionColumns(titles []string) (map[int]int, error) {
	columns, sheet := map[int]int{}, r.newSheet()
	plain := func(text string) string { return answer.Fold(strings.Trim(strings.ReplaceAll(text, "`", ""), ".? ")) }
	whole := func(title string) int {
		isPrompt := func(q lessons.Question) bool {
			return plain(q.Prompt) == plain(title) || plain(r.Language.Translate(q.Prompt)) == plain(title)
		}
		return max(sheet.Question(title), slices.IndexFunc(r.Questions, isPrompt))
	}
	within := func(title string) int {
		isGap := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' }
		for word := range strings.FieldsFuncSeq(title, isGap) {
			if question := sheet.Question(word); question >= 0 && !quizTitle.MatchString(title) {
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
				return nil, fmt.Errorf("both %.80q and %.80q could be %s: rename one of the columns",
					titles[other], title, r.Questions[question].Name)
			}
			found[question], columns[column] = column, question
		}
		for question := range found {
			settled[question] = true
		}
	}
	return columns, nil
}

// clock matches a time of day, even among words that are not read.
var clock = regexp.MustCompile(`\d:\d\d`)

// hasTimes reports whether most cells of a column hold a date or a time.
func (f form) hasTimes(column int) bool {
	cells, found := f.column(column), 0
	for i, t := range timestamp.Column(cells) {
		if t.Known() || clock.MatchString(cells[i]) {
			found++
		}
	}
	return 2*found > len(cells)
}

// times reads the column that is titled as a time. In another language that is Microsoft's third column, which has the
// time at which the response was finished, or Google's first.
func (f form) times(columns roster.Columns) []timestamp.Time {
	column := columns.Find(f.Table, roster.Time)
	for _, usual := range []int{0, 2, 1} {
		if column < 0 && f.hasTimes(usual) {
			column = usual
		}
	}
	return timestamp.Column(f.column(column))
}

func (r Reader) readResponse(f form, row tablefile.Row) Submission {
	sheet := r.newSheet()
	var given []string
	for column, cell := range row.Cells {
		if question, ok := f.questions[column]; ok {
			sheet.Set(question, cell)
			given = append(given, cell)
		} else if len(f.questions) == 0 && strings.ContainsAny(cell, "=\n") { // one box, for all the lines
			sheet.ScanText(cell)
			given = append(given, cell)
		}
	}
	if sheet.Empty() {
		return Submission{Problem: answer.ErrUnfilled.Error(), Digest: digest(given...)}
	}
	answers := sheet.Answers()
	for i, a := range answers {
		if len(f.questions) > 0 && a.State == answer.Blank && a.Cause != "" {
			answers[i] = answer.Answer{State: answer.Unreadable, Cause: "no column's title has this name"}
		}
	}
	return Submission{Answers: answers, Digest: digest(given...)}
}
