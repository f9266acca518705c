package export

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
)

// A todoTable is a table in which a run lists what waits for the instructor, who fills in the other columns. Each run
// brings the list up to date, and never changes a row in which the instructor has typed.
type todoTable struct {
	name    string
	columns []string
	listed  []string // the columns that a run fills in
	same    int      // how many of those, from the first, tell one row from another
}

var (
	adjustmentsTable = todoTable{AdjustmentsFile, grade.AdjustmentColumns, []string{"id", "question", "answer"}, 3}
	unmatchedTable   = todoTable{UnmatchedFile, []string{"source", "cause", "owner"}, []string{"source", "cause"}, 1}
)

// open returns the table in a folder, or an empty one.
func (todo todoTable) open(folder, encoding string) (*tablefile.Table, error) {
	if !exists(folder, todo.name) {
		return tablefile.Parse(todo.name, spreadsheet.CSV([][]string{todo.columns}), tablefile.Options{})
	}
	return tablefile.Open(filepath.Join(folder, todo.name), tablefile.Options{Encoding: encoding, Headers: todo.columns})
}

// update lists the given items, which have a cell for each listed column. It removes the rows of earlier runs that
// are done with, which are those that have nothing typed in them and for which isOurs holds.
func (todo todoTable) update(folder, encoding string, items [][]string, isOurs func(item []string) bool) error {
	t, err := todo.open(folder, encoding)
	if err != nil || t.Sheet != "" || t.Find(todo.listed[0]) < 0 {
		return err // or the instructor has made the table their own
	}
	var before, after bytes.Buffer
	t.Dialect.Encoding = "" // an answer may need all of Unicode
	if err := t.WriteCSV(&before); err != nil {
		return err
	}
	addColumns(t, todo.columns)
	var listed []int
	for _, name := range todo.listed {
		listed = append(listed, t.Find(name))
	}

	present, identity := map[string]bool{}, func(item []string) string {
		return strings.Join(mlref.Map(item[:todo.same], grade.PlainCell), "\n")
	}
	body := slices.DeleteFunc(t.Rows[t.Header+1:], func(row tablefile.Row) bool {
		item := mlref.Map(listed, func(column int) string { return roster.Cell(row, column) })
		typed := false
		for column := range row.Cells {
			typed = typed || !slices.Contains(listed, column) && roster.Cell(row, column) != ""
		}
		done := !typed && !row.Blank() && isOurs(item)
		present[identity(item)] = present[identity(item)] || !done
		return done
	})
	for _, item := range items {
		if !present[identity(item)] {
			cells := make([]string, len(t.Names()))
			for i, column := range listed {
				cells[column] = spreadsheet.Text(item[i])
			}
			body = append(body, tablefile.Row{Cells: cells})
		}
	}
	t.Rows = append(t.Rows[:t.Header+1], body...)
	if err := t.WriteCSV(&after); err != nil || exists(folder, todo.name) && bytes.Equal(before.Bytes(), after.Bytes()) {
		return err
	}
	return atomicfile.Write(filepath.Join(folder, todo.name), spreadsheet.Marked(after.Bytes()), private)
}

// addColumns adds, at the end, those of the named columns that a table lacks.
func addColumns(t *tablefile.Table, names []string) {
	for _, name := range names {
		if t.Find(name) < 0 {
			insertColumn(t, len(t.Names()), name)
		}
	}
}

// insertColumn inserts a column that is empty below its title.
func insertColumn(t *tablefile.Table, column int, title string) {
	for i := t.Header; i < len(t.Rows); i++ {
		if row := t.Rows[i]; len(row.Cells) >= column { // a new Row, as the old one would be written without an empty end
			t.Rows[i] = tablefile.Row{Line: row.Line, Cells: slices.Insert(slices.Clip(row.Cells), column, "")}
		}
	}
	t.Rows[t.Header].Cells[column] = title
}

// updateAdjustments keeps a row in the folder's own adjustments for all that waits for a person.
func (f *Folder) updateAdjustments(c *grade.Class, encoding string) error {
	if f.work.Adjustments != "" {
		return nil
	}
	var items [][]string
	for i, r := range c.Results {
		for _, reminder := range r.Reminders() {
			if c.Index.Group(i)[0] == i {
				items = append(items, []string{r.ID, reminder.Question, reminder.Shown})
			}
		}
	}
	return adjustmentsTable.update(f.path, encoding, items, func(item []string) bool {
		return c.IsReminder(item[0], item[2])
	})
}

func (f *Folder) updateUnmatched(c *grade.Class, encoding string) error {
	var items [][]string
	for _, u := range c.Unmatched {
		items = append(items, []string{u.Source, u.Cause})
	}
	return unmatchedTable.update(f.path, encoding, items, func([]string) bool { return true })
}

// readOwners returns whose the instructor says that each piece of unmatched work is.
func (f *Folder) readOwners(encoding string) (map[string]string, error) {
	t, err := unmatchedTable.open(f.path, encoding)
	if err != nil {
		return nil, err
	}
	owners, source, owner := map[string]string{}, t.Find("source"), t.Find("owner")
	if source < 0 || t.Find("cause") < 0 {
		return nil, fmt.Errorf("%s lacks the columns source and cause: move it away, or give --out another folder", t.Name)
	}
	for _, row := range t.Body() {
		if roster.Cell(row, owner) != "" {
			owners[spreadsheet.Unguarded(row.Cells[source])] = roster.Cell(row, owner)
		}
	}
	return owners, nil
}

func hasAdjustments(path string) bool {
	t, err := grade.OpenAdjustments(path, "windows-1252") // any code page shows which cells are empty
	return err == nil && slices.ContainsFunc(t.Body(), func(row tablefile.Row) bool {
		return roster.Cell(row, t.Find("points"))+roster.Cell(row, t.Find("value")) != ""
	})
}
