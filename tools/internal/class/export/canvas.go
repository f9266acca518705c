package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

// fillCanvas follows the importer in Canvas's lib/gradebook_importer.rb.
func fillCanvas(sheet *roster.Sheet, marks GradebookMarks) (*Gradebook, error) {
	column, err := canvasColumn(sheet, marks)
	if err != nil {
		return nil, err
	}
	filled := &Gradebook{New: column < 0, Trimmed: marks.Stale}
	if filled.New {
		column = addAssignment(sheet, marks.Titles[0])
	}
	s := scale{marks.MaxScore, sheet.Dialect.Decimal == ','}
	for _, row := range sheet.Body() { // sorting the sheet can move the row of maxima anywhere
		if own, ok := readScale(roster.Cell(row, column)); ok && roster.IsPointsPossible(row) {
			s = scale{own.outOf, own.comma || s.comma}
		} else if filled.New && roster.IsPointsPossible(row) {
			row.Cells[column] = s.spell(marks.MaxScore, marks.MaxScore)
		}
	}
	marked := map[int]bool{} // by line
	for i, row := range sheet.Lines {
		if score, ok := marks.Scores[i]; ok && !isExcused(row, column) {
			filled.set(sheet, i, column, s.spell(score, marks.MaxScore))
			marked[row.Line] = true
		}
	}
	filled.Column, filled.OutOf = sheet.Names()[column], s.outOf

	// Canvas takes every cell of an upload for current, so an old copy would undo whatever was marked since.
	if marks.Stale {
		body := slices.DeleteFunc(sheet.Rows[1:], func(row tablefile.Row) bool {
			return !marked[row.Line] && !roster.IsPointsPossible(row)
		})
		sheet.Rows = sheet.Rows[:1+len(body)]
		keepColumns(sheet, append(mlref.Range(sheet.Find("Section")+1), column))
	}
	return filled, nil
}

func isExcused(row tablefile.Row, column int) bool {
	return strings.EqualFold(roster.Cell(row, column), "EX")
}

// addAssignment adds a column after the other assignments or, if there are none, at the end. Canvas would ignore one
// that stood before a custom column, such as Notes.
func addAssignment(sheet *roster.Sheet, title string) (column int) {
	column = len(sheet.Names())
	if others := assignments(sheet); others != nil {
		column = slices.Max(others) + 1
	}
	insertColumn(sheet.Table, column, title)
	byLine := map[int]tablefile.Row{}
	for _, row := range sheet.Rows {
		byLine[row.Line] = row
	}
	for i, row := range sheet.Lines { // which still have the cells from before
		sheet.Lines[i] = byLine[row.Line]
	}
	return column
}

// canvasColumn returns the column for the marks, or -1 for a new one. It never guesses among several, since the wrong
// one would lose another assignment's marks.
func canvasColumn(sheet *roster.Sheet, marks GradebookMarks) (int, error) {
	names, all := sheet.Names(), assignments(sheet)
	titled := func(titles ...string) []int {
		return slices.DeleteFunc(slices.Clone(all), func(column int) bool {
			title, id, _ := splitHeader(names[column])
			return !slices.ContainsFunc(titles, func(wanted string) bool {
				wanted = answer.Fold(wanted)
				return wanted == id || wanted == answer.Fold(title) || wanted == answer.Fold(names[column])
			})
		})
	}
	if marks.Column != "" {
		if found := titled(marks.Column); len(found) == 1 {
			return found[0], nil
		}
		return -1, fmt.Errorf("--column %q must name one of the assignments: %s",
			marks.Column, strings.Join(mlref.Take(names, all), "; "))
	}
	if found := titled(marks.Titles...); len(found) == 1 {
		return found[0], nil
	}
	hasMark := func(row tablefile.Row) bool { return roster.Cell(row, all[0]) != "" && !isExcused(row, all[0]) }
	if len(all) == 1 && !marks.Stale && !slices.ContainsFunc(sheet.Lines, hasMark) {
		return all[0], nil
	}
	return -1, nil
}

func assignments(sheet *roster.Sheet) (columns []int) {
	for column, name := range sheet.Names() {
		if _, _, ok := splitHeader(name); ok && column > sheet.Find("Section") {
			columns = append(columns, column)
		}
	}
	return columns
}

// splitHeader reads an assignment's header, such as Lab 1 (12345).
func splitHeader(header string) (title, id string, ok bool) {
	at := strings.LastIndex(header, " (")
	if at < 0 {
		return "", "", false
	}
	id, ok = strings.CutSuffix(header[at+2:], ")")
	return header[:at], id, ok && id != "" && strings.Trim(id, "0123456789") == ""
}
