package export

import (
	"errors"

	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

// fillMoodle needs no care for a stale sheet: Moodle itself skips a row whose
// grade has changed since the download.
func fillMoodle(sheet *roster.Sheet, marks GradebookMarks) (*Gradebook, error) {
	grade, maximum := sheet.Find("Grade"), roster.MaximumGrade(sheet.Table)
	if grade < 0 {
		grade = maximum - 1 // as it stands in every language
	}
	s, ok := readScale(roster.Cell(sheet.Lines[0], maximum))
	if grade < 0 || !ok {
		return nil, errors.New("the worksheet has no Grade beside a Maximum Grade: set the assignment's grade type to points, and download it again")
	}
	for i, score := range marks.Scores {
		// Moodle would skip a grade that a bonus takes above the maximum.
		sheet.Lines[i].Cells[grade] = s.spell(min(score, marks.MaxScore), marks.MaxScore)
	}
	return &Gradebook{Column: sheet.Names()[grade], OutOf: s.outOf, Marks: len(marks.Scores)}, nil
}
