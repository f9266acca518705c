package submission

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

// identityColumns returns the columns that name students: those with such a title, each that has their addresses, and
// the one among the rest that has most of their ids.
func (r Reader) identityColumns(f form) (columns []int) {
	titled := r.Columns.All(f.Table, roster.Email, roster.ID, roster.Login)
	skipFirst := f.hasCounter() && (r.Columns[roster.ID] == "" || r.Columns.Find(f.Table, roster.ID) != 0)
	best, most := -1, len(f.body)/2
	for column := range f.Names() {
		if _, isQuestion := f.questions[column]; isQuestion || column == 0 && skipFirst {
			continue
		}
		const shortestID = 4 // a shorter number under another title may be a row's number, a year of study or a rating
		known, distinctive, addresses := 0, 0, 0
		for _, cell := range f.column(column) {
			if _, err := r.Class.Find(cell); err == nil {
				known++
				addresses += strings.Count(cell, "@")
				if len(cell) >= shortestID || !isNumber(cell) {
					distinctive++
				}
			}
		}
		if addresses > 0 || known > 0 && slices.Contains(titled, column) {
			columns = append(columns, column)
		} else if distinctive > most {
			best, most = column, distinctive
		}
	}
	if best >= 0 {
		columns = append(columns, best)
	}
	return columns
}

// hasCounter reports whether the first column numbers the responses, as Microsoft's does under the title ID. A start
// and an end time follow that one. Before a single time, it must count from 1.
func (f form) hasCounter() bool {
	counts := true
	for i, cell := range f.column(0) {
		if !isNumber(cell) {
			return false
		}
		counts = counts && cell == strconv.Itoa(i+1)
	}
	return f.Find("completion time", "start time") > 0 || f.hasTimes(1) && (counts || f.hasTimes(2))
}

// respondent requires all of a row's identities that are on the roster to agree, and its name if that is on it too.
func (r Reader) respondent(row tablefile.Row, identities []int, name string) (student int, err error) {
	student, unknown := r.Class.FindName(name)
	if name == "" {
		unknown = errors.New("the row does not say whose it is")
	}
	for _, column := range identities {
		named, notFound := r.Class.Find(roster.Cell(row, column))
		switch {
		case roster.Cell(row, column) == "":
		case notFound != nil:
			err = cmp.Or(err, notFound)
		case student >= 0 && !r.together(named, student):
			return -1, errors.New("the row names two different students")
		default:
			student = named
		}
	}
	if student < 0 {
		return -1, cmp.Or(err, unknown)
	}
	return student, nil
}
