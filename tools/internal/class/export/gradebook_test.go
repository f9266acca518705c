package export

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/export/importtest"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

// lastModified is the time that the worksheets below show, without its seconds.
var lastModified = time.Date(2024, time.March, 1, 14, 7, 45, 0, time.UTC)

// fill gives the first two of a sheet's students 3.75 and 6 points out of 5.
func fill(t *testing.T, sheet string, marks GradebookMarks) (*Gradebook, error) {
	path := filepath.Join(t.TempDir(), "sheet.csv")
	os.WriteFile(path, []byte(sheet), 0o600)
	marks.Scores, marks.MaxScore, marks.Titles = map[int]float64{0: 3.75, 1: 6}, 5, []string{"Lab"}
	return FillGradebook(lessons.Must(roster.Open(path, roster.Options{})), marks)
}

const englishWorksheet = `Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,` +
	`Last modified (submission),Last modified (grade),Feedback comments
Participant 1,One,1@example.org,Submitted,,10.00,Yes,-,-,
Participant 2,Two,2@example.org,Submitted,1.00,10.00,Yes,-,"Friday, 1 March 2024, 2:07 PM",An old comment.
Participant 3,Three,3@example.org,Submitted,2.00,10.00,Yes,-,"Friday, 1 March 2024, 2:07 PM",
`

const ukrainianWorksheet = "\ufeff" + `Ідентифікатор,Повне ім'я,Електронна пошта,Статус,Оцінка,Максимальна оцінка,` +
	`Можна змінити,Востаннє змінювалося (здача),Востаннє змінювалося (оцінка),Коментар
Учасник1,Один,1@example.org,Здано,,"10,00",Так,-,-,
Учасник2,Два,2@example.org,Здано,"1,00","10,00",Так,-,"пʼятниця, 1 березня 2024, 14:07",Давній коментар.
Учасник3,Три,3@example.org,Здано,"2,00","10,00",Так,-,"пʼятниця, 1 березня 2024, 14:07",
`

func TestMoodleTakesTheMarksButKeepsThoseEnteredSinceTheDownload(t *testing.T) {
	for sheet, language := range map[string]importtest.Language{
		englishWorksheet: importtest.English, "My class\n\n" + englishWorksheet: importtest.English,
		ukrainianWorksheet: importtest.Ukrainian,
	} {
		filled := lessons.Must(fill(t, sheet, GradebookMarks{}))
		if len(filled.Replaced) != 1 || filled.Replaced[0].After != "10" {
			t.Errorf("the replaced marks are %v", filled.Replaced)
		}
		for byHand, want := range map[string][]string{
			"":  {"7.5", "10", "2.00"},
			"1": {"9", "10", "2.00"},
			"2": {"7.5", "9", "2.00"},
			"3": {"7.5", "10", "9"},
		} {
			site := importtest.Moodle{Language: language, Maximum: 10, Records: map[string]*importtest.Record{
				"2": {Grade: "1.00", Comment: "kept", Modified: lastModified},
				"3": {Grade: "2.00", Comment: "kept", Modified: lastModified},
			}}
			site.Records[byHand] = &importtest.Record{Grade: "9", Comment: "kept", Modified: lastModified.Add(time.Minute)}
			if err := site.Import(string(filled.Content)); err != nil {
				t.Fatal(err)
			}
			got := []string{site.Records["1"].Grade, site.Records["2"].Grade, site.Records["3"].Grade}
			if !slices.Equal(got, want) || site.Records["2"].Comment != "kept" || site.Records["3"].Comment != "kept" {
				t.Errorf("with %q marked by hand, the marks are %v after importing\n%s", byHand, got, filled.Content)
			}
		}
	}
}

func TestAnOldWorksheetNeverGetsAnEarlierTimeThanItsOwn(t *testing.T) {
	filled := lessons.Must(fill(t, ukrainianWorksheet, GradebookMarks{HandedOutBy: lastModified.AddDate(0, 0, -2)}))
	got := string(filled.Content)
	if !strings.Contains(got, "2024-02-28T14:07:45Z") || !strings.Contains(got, "2024-03-01 14:07:00") {
		t.Errorf("got\n%s", got)
	}
}

func TestMoodleScaleIsRefused(t *testing.T) {
	sheet := strings.NewReplacer("Maximum Grade", "Scale", "10.00", "\"Fail\nPass\"").Replace(englishWorksheet)
	if _, err := fill(t, sheet, GradebookMarks{}); err == nil || !strings.Contains(err.Error(), "on a scale") {
		t.Errorf("got %v", err)
	}
}

func TestCanvasImportsTheGradebook(t *testing.T) {
	const header = "Student;ID;SIS User ID;SIS Login ID;Section;Notes;Quiz (1);Homework (2);Current Score\n"
	const posting, maxima = ";;;;;;;Manual Posting;\n", "    Points Possible;;;;;;20,00;10,00;(read only)\n"
	const students = "One, A;71;s1;s1;A;;13,50;;65,00\nTwo, B;72;s2;s2;A;ill;1,00;2,00;65,00\nThree, C;73;s3;s3;A;;;4,00;0\n"
	noAssignments := "Student,ID,Section,Notes,Current Score\n    Points Possible,,,,(read only)\nOne,71,A,,\nTwo,72,A,,\n"
	scaled, unscaled := map[string]string{"71": "7.5", "72": "12"}, map[string]string{"71": "3.75", "72": "6"}

	for name, test := range map[string]struct {
		sheet string
		marks GradebookMarks
		want  map[string]string
	}{
		"a named column": {header + posting + maxima + students, GradebookMarks{Column: "2"}, scaled},
		"a new column":   {header + posting + maxima + students, GradebookMarks{}, unscaled},
		"sorted":         {header + students + maxima, GradebookMarks{Column: "2"}, scaled},
		"a title":        {"Spring\n" + header + "\n" + maxima + students, GradebookMarks{Column: "2"}, scaled},
		"an old copy":    {header + posting + maxima + students, GradebookMarks{Column: "2", Stale: true}, scaled},
		"only Notes":     {noAssignments, GradebookMarks{}, unscaled},
	} {
		filled := lessons.Must(fill(t, test.sheet, test.marks))
		imported, err := importtest.Canvas(string(filled.Content), "Notes")
		got := imported[filled.Column]
		if err != nil || got["71"] != test.want["71"] || got["72"] != test.want["72"] {
			t.Errorf("%s: Canvas takes %v, %v from\n%s", name, imported, err, filled.Content)
		}
		if quiz, kept := imported["Quiz (1)"]; kept && (test.marks.Stale || quiz["71"] != "13.50") {
			t.Errorf("%s: the quiz gets %v", name, quiz)
		}
		if ids := slices.Sorted(maps.Keys(got)); test.marks.Stale && len(ids) != 2 {
			t.Errorf("%s: the marks of %v are uploaded", name, ids)
		}
	}
}
