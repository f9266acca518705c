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
// That skips a row if the student's grade record is newer than the row's "Last modified (grade)", which is all that
// protects a mark entered since the download. So a fresh worksheet keeps its times. The roster's copy cannot: handing
// out the tasks as files makes a newer record for everyone, so its rows get the earliest time that is surely past that.
// The importer would then take an outdated comment for current too, so the columns of feedback are left out.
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
	filled := &Gradebook{Column: sheet.Names()[columns.Grade], OutOf: s.outOf, ReplacesUntil: marks.HandedOutBy}
	modified := sheet.MoodleTimes(columns.Graded)
	for i, row := range sheet.Lines {
		score, marked := marks.Scores[i]
		if !marked {
			continue
		}
		// Moodle would skip a grade that a bonus takes above the maximum.
		if filled.set(sheet, i, columns.Grade, s.spell(min(score, marks.MaxScore), marks.MaxScore)) {
			row.Cells[columns.Graded] = spellForMoodle(modified[i].Time(), marks.HandedOutBy)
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

// spellForMoodle writes the later of a row's own time and another in digits, since the importer reads it with PHP's
// strtotime, which knows only English months. The row's own time has no zone, as in the worksheet.
func spellForMoodle(own, least time.Time) string {
	switch {
	case least.After(own):
		return least.Format(time.RFC3339)
	case own.IsZero():
		return "-"
	}
	return own.Format(time.DateTime)
}
