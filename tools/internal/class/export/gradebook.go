package export

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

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
}

// A Gradebook sheet is ready to upload.
type Gradebook struct {
	File    string  `json:"file"`
	Column  string  `json:"column"`
	New     bool    `json:"new_column"`
	OutOf   float64 `json:"out_of"` // the sheet's maximum, to which scores are scaled
	Marks   int     `json:"marks"`
	Trimmed bool    `json:"trimmed"` // it has only the marks that were filled in

	Content []byte `json:"-"`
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

// readScale reads a cell that holds a maximum, such as 100.00 or 1.000,00.
func readScale(cell string) (s scale, ok bool) {
	s.comma = strings.LastIndex(cell, ",") > strings.LastIndex(cell, ".")
	digits := strings.NewReplacer(",", "", " ", "")
	if s.comma {
		digits = strings.NewReplacer(",", ".", ".", "", " ", "")
	}
	var err error
	s.outOf, err = strconv.ParseFloat(digits.Replace(cell), 64)
	return s, err == nil && s.outOf > 0 && s.outOf < 1e9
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
