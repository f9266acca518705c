package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref/tablefile"
)

// The limits of a roster.
const (
	MaxStudents = 100_000
	maxIDBytes  = 200 // an id names files
)

// A System is where a roster came from.
type System string

// A Plain roster is any table with an id or email column.
const (
	Plain  System = "plain"
	Canvas System = "canvas"
	Moodle System = "moodle"
)

// A Sheet is a roster file. Students[i] stands in Lines[i].
type Sheet struct {
	*tablefile.Table
	System   System
	Students []Student
	Lines    []tablefile.Row
}

// The names that a plain roster's columns may have.
var (
	idHeaders    = []string{"id", "student id", "studentid", "student number", "id number", "sid", "user id"}
	loginHeaders = []string{"login", "username", "user name", "login id", "netid", "sis login id", "sis user id"}
	emailHeaders = []string{"email", "e-mail", "email address", "e-mail address", "mail", "student email"}
	nameHeaders  = []string{"name", "full name", "student name", "student"}
)

// IdentityHeaders returns the names of the columns that may identify a student.
func IdentityHeaders() []string { return slices.Concat(emailHeaders, idHeaders, loginHeaders) }

// Columns gives the title of the column for each of the roles id, email, login, name, surname, group and time.
type Columns map[string]string

// Options settle what a roster cannot say for itself.
type Options struct {
	Encoding string // empty for Unicode
	Columns  Columns
	Groups   bool // the students of one group work together
}

// Read is [Open] with an encoding alone.
func Read(path, encoding string) (*Sheet, error) { return Open(path, Options{Encoding: encoding}) }

// Open reads a roster.
func Open(path string, options Options) (*Sheet, error) {
	encoding := options.Encoding
	headers := slices.Concat(IdentityHeaders(), nameHeaders, []string{"identifier", "section"})
	table, err := tablefile.Open(path, tablefile.Options{Encoding: encoding, Headers: headers})
	if err != nil {
		return nil, err
	}
	sheet := &Sheet{Table: table}
	var student func(tablefile.Row) (s Student, listed bool)
	switch {
	case isCanvas(table):
		sheet.System, student = Canvas, canvasStudents(table)
	case isMoodle(table):
		sheet.System, student = Moodle, moodleStudents(table)
	case table.Find(IdentityHeaders()...) >= 0:
		sheet.System, student = Plain, plainStudents(table)
	default:
		return nil, fmt.Errorf("%s: a roster needs a column named id or email, and this one has %.200q", path, strings.Join(table.Names(), ", "))
	}
	for _, row := range table.Body() {
		if s, listed := student(row); listed {
			sheet.Students, sheet.Lines = append(sheet.Students, s), append(sheet.Lines, row)
		}
	}
	return sheet, sheet.check()
}

func (s *Sheet) check() error {
	if len(s.Students) == 0 || len(s.Students) > MaxStudents {
		return fmt.Errorf("%s: a roster has from 1 to %d students, and this one has %d", s.Name, MaxStudents, len(s.Students))
	}
	first := map[string]int{}
	for i, student := range s.Students {
		var cause string
		earlier, taken := first[fold(student.Folder())]
		switch {
		case student.ID == "":
			cause = "the student has no id or email"
		case len(student.ID) > maxIDBytes:
			cause = fmt.Sprintf("the id is longer than %d bytes", maxIDBytes)
		case taken:
			cause = fmt.Sprintf("the id %q cannot be told from %q in row %d", student.ID, s.Students[earlier].ID, s.Lines[earlier].Line)
		default:
			first[fold(student.Folder())] = i
			continue
		}
		return fmt.Errorf("%s, row %d: %s", s.Name, s.Lines[i].Line, cause)
	}
	return nil
}

func plainStudents(t *tablefile.Table) func(tablefile.Row) (Student, bool) {
	id, email, login := t.Find(idHeaders...), t.Find(emailHeaders...), t.Find(loginHeaders...)
	name, others := nameIn(t), columns(t, IdentityHeaders()...)
	return func(row tablefile.Row) (Student, bool) {
		s := Student{Name: name(row), Email: Cell(row, email)}
		s.ID = cmp.Or(Cell(row, id), s.Email, Cell(row, login))
		s.addAliases(row, others)
		return s, true
	}
}

func nameIn(t *tablefile.Table) func(tablefile.Row) string {
	full := t.Find(nameHeaders...)
	given, family := t.Find("first name", "firstname", "given name"), t.Find("last name", "lastname", "surname", "family name")
	return func(row tablefile.Row) string {
		if given < 0 && family >= 0 { // Name and Surname
			return strings.TrimSpace(Cell(row, full) + " " + Cell(row, family))
		}
		return cmp.Or(Cell(row, full), strings.TrimSpace(Cell(row, given)+" "+Cell(row, family)))
	}
}

func (s *Student) addAliases(row tablefile.Row, columns []int) {
	for _, column := range columns {
		if alias := Cell(row, column); alias != "" && !slices.Contains(s.Identities(), alias) {
			s.Aliases = append(s.Aliases, alias)
		}
	}
}

func columns(t *tablefile.Table, names ...string) (found []int) {
	for _, name := range names {
		if column := t.Find(name); column >= 0 {
			found = append(found, column)
		}
	}
	return found
}

// Cell returns a cell without stray spaces, or nothing if the column is absent.
func Cell(row tablefile.Row, column int) string {
	if column < 0 || column >= len(row.Cells) {
		return ""
	}
	return strings.Join(strings.Fields(row.Cells[column]), " ")
}
