package export

import (
	"errors"
	"slices"
	"time"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

// ErrScale says why a worksheet cannot be filled in.
var ErrScale = errors.New("this assignment is graded on a scale, so no points can be filled in")

// fillMoodle follows the importer in Moodle's mod/assign/feedback/offline.
//
// That skips a row if the student's grade record is newer than the row's "Last modified (grade)". This is all that
// protects a mark entered since the download, so the cell must never get a later time. The instructor can lift the
// rule, and an outdated cell would then erase a comment, so the columns of feedback are left out.
func fillMoodle(sheet *roster.Sheet, marks GradebookMarks) (*Gradebook, error) {
	columns := sheet.MoodleColumns()
	s, ok := readScale(roster.Cell(sheet.Lines[0], columns.Maximum))
	switch {
	case sheet.HasScale():
		return nil, ErrScale
	case columns.Grade < 0 || !ok:
		return nil, errors.New("the worksheet has no Grade beside a Maximum Grade: " +
			"set the assignment's grade type to points, and download it again")
	case columns.Graded < 0:
		return nil, errors.New(`the worksheet lacks "Last modified (grade)", which Moodle needs: download it again`)
	}
	filled := &Gradebook{Column: sheet.Names()[columns.Grade], OutOf: s.outOf}
	modified := sheet.MoodleTimes(columns.Graded)
	for i, row := range sheet.Lines {
		score, marked := marks.Scores[i]
		if !marked {
			continue
		}
		// Moodle would skip a grade that a bonus takes above the maximum.
		if filled.set(sheet, i, columns.Grade, s.spell(min(score, marks.MaxScore), marks.MaxScore)) {
			row.Cells[columns.Graded] = spellForMoodle(modified[i].Time())
		}
	}
	if columns.Comments >= 0 {
		last := max(columns.Graded, columns.Grade) // each kind of feedback has a column after these
		keepColumns(sheet, slices.DeleteFunc(mlref.Range(last+1), func(column int) bool {
			return column == columns.Comments
		}))
	}
	return filled, nil
}

// spellForMoodle writes a worksheet's time in digits, since the importer reads it with PHP's strtotime, which knows only
// English months. Like the worksheet, it names no zone.
func spellForMoodle(t time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return t.Format(time.DateTime)
}
