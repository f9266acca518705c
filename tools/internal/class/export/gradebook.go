package export

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
)

// GradebookMarks are what goes into a sheet.
type GradebookMarks struct {
	Scores   map[int]float64 // by position among the sheet's students
	MaxScore float64

	// Column is the Canvas assignment that the instructor named. Without one,
	// any of Titles will do, and the first names a new column.
	Column string
	Titles []string

	// Stale says that the sheet is an old copy, whose other marks must not be uploaded.
	Stale bool

	// HandedOutBy is the earliest moment by which the tasks had surely gone out. It is zero for a fresh sheet.
	HandedOutBy time.Time
}

// A Gradebook is a sheet that is ready to upload.
type Gradebook struct {
	File    string  `json:"file"`
	Column  string  `json:"column"`
	New     bool    `json:"new_column"`
	OutOf   float64 `json:"out_of"` // the sheet's maximum, to which scores are scaled
	Marks   int     `json:"marks"`
	Trimmed bool    `json:"trimmed"` // it has only the marks that were filled in

	// ReplacesUntil is the moment up to which Moodle will also replace marks that the sheet does not know of.
	ReplacesUntil time.Time `json:"replaces_until,omitzero"`

	Replaced []Replaced `json:"replaced,omitzero"`

	Content []byte `json:"-"`
}

// Replaced is a mark that the sheet had already, and that an upload will change.
type Replaced struct {
	Student string `json:"student"`
	Before  string `json:"before"`
	After   string `json:"after"`
}

// set writes the mark of the sheet's i-th student, and reports whether it differs from what was there.
func (g *Gradebook) set(sheet *roster.Sheet, i, column int, mark string) (changed bool) {
	g.Marks++
	before := roster.Cell(sheet.Lines[i], column)
	if old, ok := readNumber(before); ok {
		if now, _ := readNumber(mark); now == old {
			return false
		}
	}
	if s := sheet.Students[i]; before != "" && before != "-" {
		g.Replaced = append(g.Replaced, Replaced{strings.TrimSpace(s.ID + " " + s.Name), before, mark})
	}
	sheet.Lines[i].Cells[column] = mark
	return true
}

// keepColumns cuts a sheet down to some of its columns.
func keepColumns(sheet *roster.Sheet, columns []int) {
	for i, row := range sheet.Rows {
		sheet.Rows[i] = tablefile.Row{Line: row.Line, Cells: mlref.Take(row.Cells, columns)}
	}
}

// GradebookFile names a system's filled-in sheet.
func GradebookFile(system roster.System) string { return string(system) + ".csv" }

// FillGradebook writes marks into a sheet, which it changes.
func FillGradebook(sheet *roster.Sheet, marks GradebookMarks) (*Gradebook, error) {
	var fill func(*roster.Sheet, GradebookMarks) (*Gradebook, error)
	switch sheet.System {
	case roster.Canvas:
		fill = fillCanvas
	case roster.Moodle:
		fill = fillMoodle
	default:
		return nil, fmt.Errorf("%s is neither a Canvas gradebook nor a Moodle worksheet", sheet.Name)
	}
	// Both importers take the first line for the header, and Canvas needs its first three to be equally long.
	sheet.Rows, sheet.Header = slices.DeleteFunc(sheet.Rows[sheet.Header:], tablefile.Row.Blank), 0
	filled, err := fill(sheet, marks)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", sheet.Name, err)
	}
	var content bytes.Buffer
	err = sheet.WriteCSV(&content)
	filled.File, filled.Content = GradebookFile(sheet.System), content.Bytes()
	return filled, err
}

// A scale is how a sheet writes a mark.
type scale struct {
	outOf float64
	comma bool
}

// readScale reads a cell that holds a maximum.
func readScale(cell string) (s scale, ok bool) {
	const most = 1e9 // far above any real maximum, and below what would be written with an exponent
	s.comma = hasDecimalComma(cell)
	s.outOf, ok = readNumber(cell)
	return s, ok && s.outOf > 0 && s.outOf < most
}

// readNumber reads a number as gradebooks write it, such as 100.00 or 1.000,00.
func readNumber(cell string) (float64, bool) {
	if hasDecimalComma(cell) {
		cell = strings.Replace(strings.ReplaceAll(cell, ".", ""), ",", ".", 1)
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(strings.ReplaceAll(cell, ",", ""), " ", ""), 64)
	return number, err == nil
}

func hasDecimalComma(number string) bool {
	return strings.LastIndex(number, ",") > strings.LastIndex(number, ".")
}

func (s scale) spell(score, maxScore float64) string {
	if maxScore > 0 {
		score *= s.outOf / maxScore
	}
	if s.comma {
		return strings.Replace(spreadsheet.Points(score), ".", ",", 1)
	}
	return spreadsheet.Points(score)
}
