package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
)

// MoodleColumns are the positions of a worksheet's columns. One that is absent is -1.
type MoodleColumns struct {
	Status, Grade     int
	Maximum           int // the maximum grade, or the items of a scale
	Submitted, Graded int // when the submission and the grade were last modified
	Comments          int
}

// MoodleColumns returns the columns of a worksheet.
func (sheet *Sheet) MoodleColumns() MoodleColumns { return sheet.moodle }

// timeOrNone matches a cell of a worksheet's time columns in any language.
var timeOrNone = regexp.MustCompile(`^-$|\d{4}.*\d[:.h]\d\d|\d:\d\d.*\d{4}`)

// findMoodleColumns goes by English titles, and otherwise by the order in Moodle's mod/assign/gradingtable.php: the
// grade, then a maximum or a scale that is the same in every row, then the times, then the comments.
func findMoodleColumns(t *tablefile.Table) MoodleColumns {
	body := t.Body()
	maximum, times := -1, []int{}
	for column := 2; column < len(t.Names()) && len(body) > 0; column++ {
		every := func(holds func(cell string) bool) bool {
			return !slices.ContainsFunc(body, func(row tablefile.Row) bool { return !holds(Cell(row, column)) })
		}
		first := Cell(body[0], column)
		isMaximum := first != "" && strings.Trim(first, "0123456789.,") == "" || isScale(body[0].Cells[column])
		if len(times) == 0 && isMaximum && every(func(cell string) bool { return cell == first }) {
			maximum = column
		} else if maximum >= 0 && every(timeOrNone.MatchString) {
			times = append(times, column)
		}
	}
	c := MoodleColumns{max(maximum-2, -1), max(maximum-1, -1), maximum, -1, -1, -1}
	if len(times) > 0 {
		if c.Graded = times[len(times)-1]; c.Graded+1 < len(t.Names()) {
			c.Comments = c.Graded + 1
		}
	}
	if len(times) > 1 {
		c.Submitted = times[0]
	}
	titled := func(column *int, titles ...string) {
		if found := t.Find(titles...); found >= 0 {
			*column = found
		}
	}
	titled(&c.Status, "Status", "Статус")
	titled(&c.Grade, "Grade")
	titled(&c.Maximum, "Maximum Grade", "Scale")
	titled(&c.Submitted, "Last modified (submission)")
	titled(&c.Graded, "Last modified (grade)")
	titled(&c.Comments, "Feedback comments")
	return c
}

// isScale reports whether a cell lists the items of a scale, which stand one to a line.
func isScale(cell string) bool { return strings.ContainsAny(strings.TrimSpace(cell), "\r\n") }

// HasScale reports whether a worksheet's assignment is graded on a scale, and not in points.
func (sheet *Sheet) HasScale() bool {
	return sheet.System == Moodle && sheet.moodle.Maximum >= 0 && isScale(sheet.Lines[0].Cells[sheet.moodle.Maximum])
}

// isMoodle recognises a worksheet in any language. Its first column has the same word and then a number in every
// row. Since ids such as s01 have that form too, the other columns must fit as well.
func isMoodle(t *tablefile.Table, c MoodleColumns) bool {
	body := t.Body()
	word := func(row tablefile.Row) string { return strings.TrimRight(Cell(row, 0), "0123456789") }
	differs := func(row tablefile.Row) bool { return word(row) != word(body[0]) || word(row) == Cell(row, 0) }
	if len(body) == 0 || !strings.ContainsFunc(word(body[0]), unicode.IsLetter) || slices.ContainsFunc(body, differs) {
		return false
	}
	if t.Find("Identifier") == 0 {
		return true
	}
	spaced, hasDecimals := strings.HasSuffix(word(body[0]), " "), strings.ContainsAny(Cell(body[0], c.Maximum), ".,")
	return c.Maximum >= 0 && Columns{}.Find(t, Name) != 0 && (spaced || hasDecimals || c.Submitted > c.Maximum+1)
}

// moodleStudents makes the email address the id, since the participant's
// number means nothing outside one assignment.
func moodleStudents(t *tablefile.Table, columns Columns) func(tablefile.Row) (Student, bool) {
	name, email := columns.Find(t, Name), columns.Find(t, Email)
	others := slices.DeleteFunc(columns.All(t, Email, ID, Login), func(column int) bool { return column == 0 })
	if email < 0 {
		email = slices.IndexFunc(t.Body()[0].Cells, func(cell string) bool {
			return strings.Contains(cell, "@") && !strings.Contains(cell, " ")
		})
	}
	if name < 0 && email > 1 { // without an address, marking may be blind, and then there is no name
		name = 1
	}
	return func(row tablefile.Row) (Student, bool) {
		s := Student{Moodle: Cell(row, 0), Name: Cell(row, name), Email: Cell(row, email)}
		s.ID = cmp.Or(s.Email, s.Participant())
		s.addAliases(row, others)
		return s, true
	}
}

// SubmissionTimes returns when each of a sheet's students last changed their work. Only Moodle's sheet says so.
func (sheet *Sheet) SubmissionTimes() []timestamp.Time {
	if sheet.System != Moodle {
		return make([]timestamp.Time, len(sheet.Lines))
	}
	return sheet.MoodleTimes(sheet.moodle.Submitted)
}

// MoodleTimes reads one of a worksheet's columns of times.
func (sheet *Sheet) MoodleTimes(column int) []timestamp.Time {
	return timestamp.Column(mlref.Map(sheet.Lines, func(row tablefile.Row) string { return Cell(row, column) }))
}

// IsDraft reports whether a worksheet says that the work of its i-th student was saved but not submitted. That is the
// one status with brackets, as in "Draft (not submitted)", and Moodle's translations keep them.
func (sheet *Sheet) IsDraft(i int) bool {
	status, _, _ := strings.Cut(Cell(sheet.Lines[i], sheet.moodle.Status), " - ")
	return sheet.System == Moodle && strings.ContainsAny(status, "(（")
}
