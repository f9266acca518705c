package roster_test

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"pgregory.net/rapid"
)

// The same cases on every run; -rapid.seed=0 draws new ones.
func init() { flag.Set("rapid.seed", "1") }

func TestRead(t *testing.T) {
	for _, c := range []struct {
		content string
		system  roster.System
		want    roster.Student
	}{
		{"Group A\n\nStudent ID;First name;Surname;E-mail;Login\n 007 ;Student;7;s07@example.org;s07\n;;;;\n", roster.Plain,
			roster.Student{ID: "007", Name: "Student 7", Email: "s07@example.org", Aliases: []string{"s07"}}},
		{"id,name,email,group,year\nstudent01,,,A,2024\n", roster.Plain, roster.Student{ID: "student01"}},
		{"LastName,FirstName,ID,SIS Login ID,Section\nPoints Possible,,,,\n1,Student,71,s01@example.org,A\nProbe,Eine,99,0123456789abcdef0123456789abcdef01234567,A\n", roster.Canvas,
			roster.Student{ID: "71", Canvas: "71", Name: "Student 1", Email: "s01@example.org"}},
		{"Ідентифікатор,Повне ім’я,Пошта,Статус,Оцінка,Максимальна оцінка\nУчасник 11,Студент 1,s01@example.org,,,100\n", roster.Moodle,
			roster.Student{ID: "s01@example.org", Name: "Студент 1", Email: "s01@example.org", Moodle: "Учасник 11"}},
		{"Identifier,Status,Grade,Maximum Grade\nParticipant 11,,,100.00\n", roster.Moodle, roster.Student{ID: "11", Moodle: "Participant 11"}},
	} {
		path := filepath.Join(t.TempDir(), "roster.csv")
		os.WriteFile(path, []byte(c.content), 0o600)
		sheet, err := roster.Read(path, "")
		if err != nil {
			t.Errorf("%q: %v", c.content, err)
		} else if sheet.System != c.system || !reflect.DeepEqual(sheet.Students, []roster.Student{c.want}) {
			t.Errorf("%q is %s, with %+v", c.content, sheet.System, sheet.Students)
		}
	}
}

func TestNoIDEscapesItsFolder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		folder := roster.Student{ID: rapid.StringMatching(`(\.|/|\\|:|-| |a|я|con|\x00)+`).Draw(t, "id")}.Folder()
		if !filepath.IsLocal(folder) || filepath.Base(folder) != folder || folder[0] == '.' || folder == "con" {
			t.Errorf("the folder is %q", folder)
		}
	})
}

func TestOneNumberInTwoSystems(t *testing.T) {
	index := roster.NewIndex([]roster.Student{{ID: "71", Email: "s01@example.org", Name: "Student 1"}, {ID: "72", Email: "s02@example.org", Name: "Student 2"}})
	if i, err := index.FindStudent(roster.Student{ID: "71", Canvas: "71", Email: "s02@example.org", Name: "2, Student"}); i != 1 {
		t.Errorf("got student %d and %v, want the one with that address", i, err)
	}
}
