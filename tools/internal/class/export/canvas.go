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

func fillCanvas(sheet *roster.Sheet, marks GradebookMarks) (*Gradebook, error) {
	column, err := canvasColumn(sheet, marks)
	if err != nil {
		return nil, err
	}
	filled := &Gradebook{New: column < 0, Trimmed: marks.Stale}
	s := scale{marks.MaxScore, sheet.Dialect.Decimal == ','}
	if filled.New {
		column = slices.Max(append(assignments(sheet), sheet.Find("Section"))) + 1
		for i := sheet.Header; i < len(sheet.Rows); i++ {
			if row := &sheet.Rows[i]; !row.Blank() {
				row.Cells = slices.Insert(slices.Clip(row.Cells), column, "")
			}
		}
		sheet.Rows[sheet.Header].Cells[column] = marks.Titles[0]
	}

	position := map[int]int{} // by line
	for i, row := range sheet.Lines {
		position[row.Line] = i
	}
	untouched := map[int]bool{}
	for _, row := range sheet.Body() {
		i, isStudent := position[row.Line]
		score, marked := marks.Scores[i]
		switch {
		case roster.IsPointsPossible(row) && filled.New:
			row.Cells[column] = s.spell(marks.MaxScore, marks.MaxScore)
		case roster.IsPointsPossible(row):
			if own, ok := readScale(roster.Cell(row, column)); ok {
				s = scale{own.outOf, own.comma || s.comma}
			}
		case isStudent && marked && !strings.EqualFold(roster.Cell(row, column), "EX"):
			row.Cells[column] = s.spell(score, marks.MaxScore)
			filled.Marks++
		default:
			untouched[row.Line] = true
		}
	}
	filled.Column, filled.OutOf = sheet.Names()[column], s.outOf
	if marks.Stale {
		trim(sheet, column, untouched)
	}
	return filled, nil
}

// trim leaves only the new marks. Canvas takes every cell of an upload for
// current, so an old copy would undo whatever was marked since.
func trim(sheet *roster.Sheet, column int, untouched map[int]bool) {
	kept := append(mlref.Range(sheet.Find("Section")+1), column)
	sheet.Rows = slices.DeleteFunc(sheet.Rows[sheet.Header:], func(row tablefile.Row) bool { return row.Blank() || untouched[row.Line] })
	sheet.Header = 0
	for i := range sheet.Rows {
		sheet.Rows[i].Cells = mlref.Take(sheet.Rows[i].Cells, kept)
	}
}

// canvasColumn returns the column for the marks, or -1 for a new one. It never
// guesses among several, since the wrong one would lose another assignment's marks.
func canvasColumn(sheet *roster.Sheet, marks GradebookMarks) (int, error) {
	names, all := sheet.Names(), assignments(sheet)
	titled := func(titles ...string) []int {
		return slices.DeleteFunc(slices.Clone(all), func(column int) bool {
			title, id, _ := splitHeader(names[column])
			return !slices.ContainsFunc(titles, func(wanted string) bool {
				return wanted == id || answer.Fold(wanted) == answer.Fold(title) || answer.Fold(wanted) == answer.Fold(names[column])
			})
		})
	}
	if marks.Column != "" {
		if found := titled(marks.Column); len(found) == 1 {
			return found[0], nil
		}
		return -1, fmt.Errorf("--column %q must name one of the assignments: %s", marks.Column, strings.Join(mlref.Take(names, all), "; "))
	}
	if found := titled(marks.Titles...); len(found) == 1 {
		return found[0], nil
	}
	if len(all) == 1 && !slices.ContainsFunc(sheet.Lines, func(row tablefile.Row) bool {
		return roster.Cell(row, all[0]) != "" && !strings.EqualFold(roster.Cell(row, all[0]), "EX")
	}) && !marks.Stale {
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
