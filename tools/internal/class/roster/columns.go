package roster

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref/tablefile"
)

// The roles that a column of a roster or a form can have.
const (
	ID      = "id"
	Email   = "email"
	Login   = "login"
	Name    = "name"
	Surname = "surname"
	Group   = "group"
	Time    = "time"

	givenName = "given name"
)

// usualTitles has the titles that need no flag, in English, Ukrainian and Russian. An earlier one is preferred.
var usualTitles = map[string][]string{
	ID: {"id", "student id", "student number", "id number", "sid", "user id",
		"ідентифікатор", "id студента", "номер залікової книжки", "залікова книжка", "номер студентського квитка",
		"идентификатор", "номер зачетной книжки", "номер зачётной книжки", "номер студенческого билета"},
	Email: {"email", "e-mail", "email address", "e-mail address", "mail", "student email",
		"електронна пошта", "електронна адреса", "адреса електронної пошти", "ел. пошта", "пошта",
		"электронная почта", "адрес электронной почты", "электронный адрес", "эл. почта", "почта"},
	Login: {"login", "username", "user name", "login id", "netid", "sis login id", "sis user id",
		"логін", "ім'я користувача", "логин", "имя пользователя"},
	Name: {"name", "full name", "student name", "student",
		"піб", "піб студента", "повне ім'я", "прізвище та ім'я", "прізвище, ім'я", "прізвище, ім'я, по батькові",
		"фио", "фио студента", "полное имя", "фамилия и имя", "фамилия, имя", "фамилия, имя, отчество", "студент"},
	givenName: {"first name", "given name", "ім'я", "имя"},
	Surname:   {"last name", "surname", "family name", "прізвище", "фамилия"},
	Group:     {"team", "group", "команда", "група", "группа"},
	Time: {"timestamp", "completion time", "submitted", "submitted on", "submitted at", "submission time",
		"позначка часу", "час завершення", "отметка времени", "время завершения", "время выполнения",
		"time", "date", "час", "время", "дата"},
}

// Columns gives the titles of the columns that have none of the usual ones, by role.
type Columns map[string]string

// Titles returns the titles that the columns with some roles may have.
func (c Columns) Titles(roles ...string) (titles []string) {
	for _, role := range roles {
		if title, given := c[role]; given {
			titles = append(titles, title)
		} else {
			titles = append(titles, usualTitles[role]...)
		}
	}
	return titles
}

// All returns the positions of the columns with some roles. Letter case, spaces and punctuation are ignored.
func (c Columns) All(t *tablefile.Table, roles ...string) (found []int) {
	names := t.Names()
	for _, title := range c.Titles(roles...) {
		key := letters(title)
		column := slices.IndexFunc(names, func(name string) bool {
			return name == title || key != "" && letters(name) == key
		})
		if column >= 0 && !slices.Contains(found, column) {
			found = append(found, column)
		}
	}
	return found
}

// Find returns the position of the column with a role, or -1.
func (c Columns) Find(t *tablefile.Table, role string) int {
	return append(c.All(t, role), -1)[0]
}

// Check requires every role to be known, and every title to be in the table.
func (c Columns) Check(t *tablefile.Table) error {
	roles := []string{ID, Email, Login, Name, Surname, Group, Time}
	for _, role := range slices.Sorted(maps.Keys(c)) {
		if !slices.Contains(roles, role) {
			return fmt.Errorf("--columns has no role %q: use %s", role, strings.Join(roles, ", "))
		}
		if c.Find(t, role) < 0 {
			return fmt.Errorf("%s: --columns names %q, but the columns are %.200q",
				t.Name, c[role], strings.Join(t.Names(), ", "))
		}
	}
	return nil
}

// IdentityHeaders returns the usual titles of the columns that identify a student.
func IdentityHeaders() []string { return Columns{}.Titles(Email, ID, Login) }

// NameIn returns a function that gives the name in a row, from one column or from two.
func (c Columns) NameIn(t *tablefile.Table) func(tablefile.Row) string {
	name, given, surname := c.Find(t, Name), c.Find(t, givenName), c.Find(t, Surname)
	return func(row tablefile.Row) string {
		first, last := Cell(row, name), Cell(row, surname)
		if first == "" {
			first = Cell(row, given)
		} else if given >= 0 || isPartOf(words(last), words(first)) { // the name is the full one
			return first
		}
		return strings.TrimSpace(first + " " + last)
	}
}

// Cell returns a cell without stray spaces, or nothing if the column is absent.
func Cell(row tablefile.Row, column int) string {
	if column < 0 || column >= len(row.Cells) {
		return ""
	}
	return strings.Join(strings.Fields(row.Cells[column]), " ")
}
