package roster

import (
	"cmp"
	"fmt"
	"regexp"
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

	grouped bool
	moodle  MoodleColumns
}

// Options settle what a roster cannot say for itself.
type Options struct {
	Encoding string // empty for Unicode
	Columns  Columns
	Groups   bool // the students of one group work together
}

// Open reads a roster.
func Open(path string, options Options) (*Sheet, error) {
	columns := options.Columns
	headers := append(columns.Titles(Email, ID, Login, Name, givenName, Surname), "identifier", "section")
	table, err := tablefile.Open(path, tablefile.Options{Encoding: options.Encoding, Headers: headers})
	if err != nil {
		return nil, err
	}
	if err := columns.Check(table); err != nil {
		return nil, err
	}
	lacks := func(what, role string) error {
		return fmt.Errorf("%s: a roster needs a column named %s, and this one has %.200q; --columns %s=TITLE names it",
			path, what, strings.Join(table.Names(), ", "), role)
	}
	sheet := &Sheet{Table: table, grouped: options.Groups, moodle: findMoodleColumns(table)}
	var student func(tablefile.Row) (s Student, listed bool)
	switch {
	case isCanvas(table):
		sheet.System, student = Canvas, canvasStudents(table)
	case isMoodle(table, sheet.moodle):
		sheet.System, student = Moodle, moodleStudents(table, columns)
	case columns.All(table, ID, Email, Login) != nil:
		sheet.System, student = Plain, plainStudents(table, columns)
	default:
		return nil, lacks("id or email", ID)
	}
	group := -1
	if options.Groups {
		if group = columns.Find(table, Group); group < 0 {
			return nil, lacks("group for --groups", Group)
		}
	}
	for _, row := range table.Body() {
		if s, listed := student(row); listed {
			s.Group = strings.Trim(Cell(row, group), "-–—") // a dash stands for no group
			sheet.Students, sheet.Lines = append(sheet.Students, s), append(sheet.Lines, row)
		}
	}
	return sheet, sheet.check()
}

// roundedNumber is what a spreadsheet makes of a long id, as in 2.02401E+11.
var roundedNumber = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)

func (sheet *Sheet) check() error {
	if n := len(sheet.Students); n == 0 || n > MaxStudents {
		return fmt.Errorf("%s: a roster has from 1 to %d students, and this one has %d", sheet.Name, MaxStudents, n)
	}
	first := map[string]int{}
	for i, s := range sheet.Students {
		earlier, taken := first[fold(s.Folder())]
		switch {
		case s.ID == "":
			return sheet.errorf(i, "the student has no id or email")
		case len(s.ID) > maxIDBytes:
			return sheet.errorf(i, "the id is longer than %d bytes", maxIDBytes)
		case roundedNumber.MatchString(s.ID):
			return sheet.errorf(i, "a spreadsheet has rounded the id to %s: export it again with ids as text", s.ID)
		case isNumber(s.Email) || isNumber(s.Name) && !isNumber(sheet.Students[0].Name):
			return sheet.errorf(i, "%q has a number for a name or an email: delete the row if it is a total", s.ID)
		case taken:
			return sheet.errorf(i, "the id %q cannot be told from %q in row %d",
				s.ID, sheet.Students[earlier].ID, sheet.Lines[earlier].Line)
		}
		first[fold(s.Folder())] = i
	}
	return nil
}

// errorf returns an error about the row of the i-th student.
func (sheet *Sheet) errorf(i int, format string, args ...any) error {
	return fmt.Errorf("%s, row %d: %w", sheet.Name, sheet.Lines[i].Line, fmt.Errorf(format, args...))
}

func plainStudents(t *tablefile.Table, columns Columns) func(tablefile.Row) (Student, bool) {
	id, email, login := columns.Find(t, ID), columns.Find(t, Email), columns.Find(t, Login)
	name, others := columns.NameIn(t), columns.All(t, Email, ID, Login)
	return func(row tablefile.Row) (Student, bool) {
		s := Student{Name: name(row), Email: Cell(row, email)}
		s.ID = cmp.Or(Cell(row, id), s.Email, Cell(row, login))
		s.addAliases(row, others)
		return s, !IsNobody(t, row)
	}
}

var totalLabel = regexp.MustCompile(`(?i)^\PL*(grand |sub)?(totals?|разом|всього|усього|итого|всего|gesamt|summe)($|[ :])`)

// IsNobody reports whether a row is about no person: it is a total, a repeat of the header or mere punctuation.
func IsNobody(t *tablefile.Table, row tablefile.Row) bool {
	text := strings.Join(row.Cells, " ")
	return totalLabel.MatchString(text) && !strings.Contains(text, "@") ||
		slices.Equal(row.Cells, t.Rows[t.Header].Cells) || !wordPattern.MatchString(text)
}

func (s *Student) addAliases(row tablefile.Row, columns []int) {
	for _, column := range columns {
		if alias := Cell(row, column); alias != "" && !slices.Contains(s.Identities(), alias) {
			s.Aliases = append(s.Aliases, alias)
		}
	}
}
