package roster

import (
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref/tablefile"
)

// isCanvas recognises a gradebook by its row of maxima, or by its first columns.
func isCanvas(t *tablefile.Table) bool {
	id := t.Find("ID")
	named := id > 0 && (t.Find("Student") == id-1 || t.Find("FirstName") == id-1)
	hasEmail := Columns{}.Find(t, Email) >= 0
	return id >= 0 && t.Find("Section") >= 0 && (named && !hasEmail || slices.ContainsFunc(t.Body(), IsPointsPossible))
}

func canvasStudents(t *tablefile.Table) func(tablefile.Row) (Student, bool) {
	id, sis, login := t.Find("ID"), t.Find("SIS User ID"), t.Find("SIS Login ID")
	name, others := Columns{}.NameIn(t), []int{sis, login, t.Find("Integration ID")}
	return func(row tablefile.Row) (Student, bool) {
		s := Student{ID: Cell(row, id), Canvas: Cell(row, id), Name: name(row)}
		if strings.Contains(Cell(row, login), "@") {
			s.Email = Cell(row, login)
		}
		s.addAliases(row, others)
		preamble := s.ID == "" && (s.Name == "" || IsPointsPossible(row))
		return s, !preamble && (Cell(row, sis) != "" || !isTestAccount(s.Name, Cell(row, login)))
	}
}

// IsPointsPossible reports whether a row of a Canvas gradebook holds each assignment's maximum.
func IsPointsPossible(row tablefile.Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool {
		return strings.EqualFold(strings.TrimSpace(cell), "Points Possible")
	})
}

// isTestAccount recognises the account behind Student View by its English name
// or, in any language, by its login, which is a SHA-1 digest.
func isTestAccount(name, login string) bool {
	const digestLength = 40
	return letters(name) == "studenttest" || letters(name) == "teststudent" ||
		len(login) == digestLength && strings.Trim(login, "0123456789abcdef") == ""
}
