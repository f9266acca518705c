// Package importtest restates the rules by which Moodle and Canvas import marks, so that tests can show what an
// upload would do. It shares no code with the packages that write the files.
package importtest

import (
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// records reads a table whose lines must all be equally long.
func records(file string, separator rune) ([][]string, error) {
	r := csv.NewReader(strings.NewReader(strings.TrimPrefix(file, "\ufeff")))
	r.Comma = separator
	return r.ReadAll()
}

// A Language has the words of a Moodle language pack that the importer looks for.
type Language struct{ Identifier, Grade, Modified, Comments, Participant, Decimal string }

// Two languages of a Moodle site.
var (
	English   = Language{"Identifier", "Grade", "Last modified (grade)", "Feedback comments", "Participant ", "."}
	Ukrainian = Language{"Ідентифікатор", "Оцінка", "Востаннє змінювалося (оцінка)", "Коментар", "Учасник", ","}
)

// A Moodle is an assignment on a Moodle site.
type Moodle struct {
	Language Language
	Maximum  float64
	Records  map[string]*Record // by the participant's number
}

// A Record is a student's grade record. Handing out feedback files makes one with no grade in it. A worksheet shows
// when it was modified even then, to the minute, and has "-" only where there is no record.
type Record struct {
	Grade    string
	Comment  string
	Modified time.Time
}

// Import applies a grading worksheet as mod/assign/feedback/offline does, with the form's defaults.
func (m Moodle) Import(file string) error {
	rows, err := records(file, ',')
	if err != nil {
		return err
	}
	column := func(title string) int { return slices.Index(rows[0], title) }
	id, grade := column(m.Language.Identifier), column(m.Language.Grade)
	modified, comment := column(m.Language.Modified), column(m.Language.Comments)
	if min(id, grade, modified) < 0 {
		return errors.New("the worksheet lacks a column that Moodle needs")
	}
	for _, row := range rows[1:] {
		number := strings.TrimPrefix(row[id], m.Language.Participant)
		if m.Records[number] == nil {
			m.Records[number] = &Record{}
		}
		record := m.Records[number]
		if record.Modified.After(strtotime(row[modified]).Add(time.Minute)) {
			continue
		}
		text := strings.Replace(row[grade], m.Language.Decimal, ".", 1)
		if points, err := strconv.ParseFloat(text, 64); err == nil && 0 <= points && points <= m.Maximum {
			record.Grade = text
		}
		if comment >= 0 {
			record.Comment = row[comment]
		}
	}
	return nil
}

// strtotime reads those of the cells in question that PHP reads. PHP gives false, which counts as 1970, for the others.
func strtotime(cell string) time.Time {
	for _, layout := range []string{time.RFC3339, time.DateTime, "Monday, 2 January 2006, 3:04 PM"} {
		if t, err := time.Parse(layout, cell); err == nil {
			return t
		}
	}
	return time.Unix(0, 0)
}

var (
	canvasTotal   = regexp.MustCompile(`(Current|Final) (Score|Points|Grade)|Override (Score|Grade)`)
	canvasPosting = regexp.MustCompile(`^(Muted|Manual Posting)*$`)
)

// Canvas returns the marks that lib/gradebook_importer.rb takes from a file, by the assignment's header and then by the
// student's ID, in a course that has some custom columns. A blank mark, which erases one, is returned too.
func Canvas(file string, custom ...string) (map[string]map[string]string, error) {
	lines := strings.SplitAfterN(file, "\n", 4)
	separator := ','
	if start, err := records(strings.Join(lines[:min(3, len(lines))], ""), ';'); err == nil && len(start[0]) > 1 {
		separator = ';'
	}
	rows, err := records(file, separator)
	if err != nil {
		return nil, err
	}
	header := rows[0]
	if len(header) < 4 || !strings.Contains(header[0], "Student") || !strings.Contains(header[1], "ID") {
		return nil, errors.New("the header is invalid")
	}
	// The importer counts the custom columns, and skips that many after Section, wherever they are.
	first := slices.Index(header, "Section") + 1
	for _, title := range header {
		if slices.Contains(custom, title) {
			first++
		}
	}
	marks := map[string]map[string]string{}
	for column := first; column < len(header); column++ {
		if canvasTotal.MatchString(header[column]) || slices.Contains(custom, header[column]) {
			continue
		}
		marks[header[column]] = map[string]string{}
		for _, row := range rows[1:] {
			if !strings.Contains(row[0], "Points Possible") && !canvasPosting.MatchString(strings.Join(row, "")) {
				marks[header[column]][row[1]] = strings.Replace(row[column], ",", ".", 1)
			}
		}
	}
	return marks, nil
}
