package roster

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
)

// isMoodle knows a worksheet in any language: its first column has one word
// and then a number in every row, and another has the maximum grade.
func isMoodle(t *tablefile.Table) bool {
	body := t.Body()
	word := func(row tablefile.Row) string { return strings.TrimRight(Cell(row, 0), "0123456789") }
	if len(body) == 0 || !strings.ContainsFunc(word(body[0]), unicode.IsLetter) ||
		slices.ContainsFunc(body, func(row tablefile.Row) bool { return word(row) != word(body[0]) || word(row) == Cell(row, 0) }) {
		return false
	}
	// Ids such as s01 beside a year are no worksheet.
	maximum := Cell(body[0], MaximumGrade(t))
	return t.Find("Identifier") == 0 || t.Find(nameHeaders...) != 0 && maximum != "" && (strings.HasSuffix(word(body[0]), " ") || strings.ContainsAny(maximum, ".,"))
}

// MaximumGrade returns that column of a Moodle worksheet, or -1. In any
// language, it is the last with the same number in every row.
func MaximumGrade(t *tablefile.Table) int {
	if column := t.Find("Maximum Grade"); column >= 0 {
		return column
	}
	body := t.Body()
	for column := len(t.Names()) - 1; column > 1; column-- {
		first := Cell(body[0], column)
		if first != "" && strings.Trim(first, "0123456789.,") == "" && !slices.ContainsFunc(body, func(row tablefile.Row) bool { return Cell(row, column) != first }) {
			return column
		}
	}
	return -1
}

// moodleStudents makes the email address the id, since the participant's
// number means nothing outside one assignment.
func moodleStudents(t *tablefile.Table) func(tablefile.Row) (Student, bool) {
	body := t.Body()
	name, email, others := t.Find(nameHeaders...), t.Find(emailHeaders...), columns(t, IdentityHeaders()...)
	if email < 0 {
		email = slices.IndexFunc(body[0].Cells, func(cell string) bool { return strings.Contains(cell, "@") && !strings.Contains(cell, " ") })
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

// SubmissionTimes returns when each of a sheet's students last changed their
// work, as far as it says so. Only Moodle's does, and only English is read.
func (sheet *Sheet) SubmissionTimes() []timestamp.Time {
	column := sheet.Find("Last modified (submission)")
	return timestamp.Column(mlref.Map(sheet.Lines, func(row tablefile.Row) string { return Cell(row, column) }))
}

// IsDraft reports whether a worksheet says that the work of its i-th student was saved but not submitted.
func (sheet *Sheet) IsDraft(i int) bool {
	return strings.HasPrefix(Cell(sheet.Lines[i], sheet.Find("Status")), "Draft")
}
