package roster_test

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"pgregory.net/rapid"
)

// The same cases on every run; -rapid.seed=0 draws new ones.
func init() { flag.Set("rapid.seed", "1") }

func open(t *testing.T, content string, options roster.Options) (*roster.Sheet, error) {
	path := filepath.Join(t.TempDir(), "roster.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return roster.Open(path, options)
}

func mustOpen(t *testing.T, content string, options roster.Options) *roster.Sheet {
	t.Helper()
	sheet, err := open(t, content, options)
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	return sheet
}

func TestOpen(t *testing.T) {
	const address = "s01@example.org"
	for _, c := range []struct {
		content string
		system  roster.System
		want    roster.Student
	}{
		{"Group A\n\nStudent ID;First name;Surname;E-mail;Login\n 007 ;Student;7;s01@example.org;s07\n;;;;\n",
			roster.Plain, roster.Student{ID: "007", Name: "Student 7", Email: address, Aliases: []string{"s07"}}},
		{"id,name,email,group,year,note\nstudent01,,,A,2024,-\n", roster.Plain, roster.Student{ID: "student01"}},
		{"id,name\ns01,Student 1\nid,name\n---,---\nTotal,1\n,Разом: 1\n",
			roster.Plain, roster.Student{ID: "s01", Name: "Student 1"}},
		{"Список\n№;П.І.Б.;Електронна пошта;Група\n1;Студент 1;s01@example.org;А\n",
			roster.Plain, roster.Student{ID: address, Name: "Студент 1", Email: address}},
		{"Прізвище,Імʼя,Логін\nПерший,Студент,s01\n", roster.Plain, roster.Student{ID: "s01", Name: "Студент Перший"}},
		{"ФИО,Фамилия,Почта\nПервый Студент,Первый,s01@example.org\n",
			roster.Plain, roster.Student{ID: address, Name: "Первый Студент", Email: address}},
		{"LastName,FirstName,ID,SIS Login ID,Section\nPoints Possible,,,,\n1,Student,71,s01@example.org,A\n" +
			"Probe,Eine,99,0123456789abcdef0123456789abcdef01234567,A\n",
			roster.Canvas, roster.Student{ID: "71", Canvas: "71", Name: "Student 1", Email: address}},
		{"Ідентифікатор,Повне ім’я,Пошта,Статус,Оцінка,Максимальна оцінка\nУчасник 11,Студент 1,s01@example.org,,,100\n",
			roster.Moodle, roster.Student{ID: address, Name: "Студент 1", Email: address, Moodle: "Учасник 11"}},
		{"ID,Voller Name,Adresse,Status,Note,Höchstens,Änderbar,Abgabe,Bewertung\nPerson11,Student 1,s01@example.org,,,9,Ja,-,-\n",
			roster.Moodle, roster.Student{ID: address, Name: "Student 1", Email: address, Moodle: "Person11"}},
		{"Identifier,Status,Grade,Maximum Grade\nParticipant 11,,,100.00\n",
			roster.Moodle, roster.Student{ID: "11", Moodle: "Participant 11"}},
	} {
		sheet := mustOpen(t, c.content, roster.Options{})
		if sheet.System != c.system || !reflect.DeepEqual(sheet.Students, []roster.Student{c.want}) {
			t.Errorf("%q is %s, with %+v", c.content, sheet.System, sheet.Students)
		}
	}
}

func TestNamedColumns(t *testing.T) {
	columns := roster.Columns{"id": "№", "name": "prénom", "surname": "Nom", "group": "Équipe"}
	sheet := mustOpen(t, "№,Nom,Prénom,Équipe\n1,Un,Étudiant,A\n", roster.Options{Columns: columns, Groups: true})
	if want := []roster.Student{{ID: "1", Name: "Étudiant Un", Group: "A"}}; !reflect.DeepEqual(sheet.Students, want) {
		t.Errorf("got %+v", sheet.Students)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		content string
		options roster.Options
		want    string
	}{
		{"id\n202401000001\n2.02401E+11\n", roster.Options{}, "row 3: a spreadsheet has rounded the id"},
		{"id,name\ns01,Student 1\nYhteensä,1\n", roster.Options{}, `row 3: "Yhteensä" has a number for a name`},
		{"Nom,Numéro\nUn,1\n", roster.Options{}, "--columns id=TITLE"},
		{"id\ns01\n", roster.Options{Groups: true}, "--columns group=TITLE"},
		{"id\ns01\n", roster.Options{Columns: roster.Columns{"name": "Nom"}}, `--columns names "Nom"`},
		{"id\ns01\n", roster.Options{Columns: roster.Columns{"nom": "id"}}, `no role "nom"`},
	} {
		if _, err := open(t, c.content, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %q", c.content, err, c.want)
		}
	}
}

func TestWorksheetInAnotherLanguage(t *testing.T) {
	const header = "Номер,Имя,Почта,Статус,Группа,Оценка,Максимум,Можно менять,Ответ,Текст,Оценено,Отзыв\n"
	const rows = `Участник11,Студент 1,s01@example.org,Черновик (не отправлен),А,,MAX,Да,"среда, 6 марта 2024, 9:00",5,-,
Участник12,Студент 2,s02@example.org,Отправлено - Оценено (2),А,,MAX,Да,-,5,-,
`
	sheet := mustOpen(t, header+strings.ReplaceAll(rows, "MAX", "10"), roster.Options{})
	want := roster.MoodleColumns{Status: 3, Grade: 5, Maximum: 6, Submitted: 8, Graded: 10, Comments: 11}
	if got := sheet.MoodleColumns(); got != want || sheet.HasScale() {
		t.Errorf("the columns are %+v, and HasScale is %v", got, sheet.HasScale())
	}
	if times := sheet.SubmissionTimes(); times[0].Time().Day() != 6 || times[1].Known() || times[1].Unread() != "" {
		t.Errorf("the times are %+v", times)
	}
	if !sheet.IsDraft(0) || sheet.IsDraft(1) {
		t.Error("only the first row is a draft")
	}
	if !mustOpen(t, header+strings.ReplaceAll(rows, "MAX", "\"Нет\nДа\""), roster.Options{}).HasScale() {
		t.Error("the scale was not noticed")
	}
}

func TestEnrol(t *testing.T) {
	const moodle = "Identifier,Full name,Email address\n"
	for _, c := range []struct{ story, before, after, want string }{
		{"a newcomer", "id\ns01\n", "id\ns02\nS01\n", "s01 s02"},
		{"lost zeros", "id,name\n007,Student 7\n", "id,name\n7,Student 7\n", "007"},
		{"another with that number", "id,name\n007,Student 7\n", "id,name\n007,Student 7\n7,Student 8\n", "007 7"},
		{"a new address", moodle + "Participant 11,Student 1,a@example.org\n", moodle + "Participant 11,Student 1,b@example.org\n",
			"a@example.org"},
		{"a new name", "id,name,email\ns01,Student 1,a@example.org\n", "id,name,email\ns01,Pupil 1,a@example.org\n", "s01"},
		{"a fuller name", "id,name\ns01,Student 1\n", "id,name\ns01,1 Student Junior\n", "s01"},
		{"an id passed on", "id,name\ns01,Student 1\n", "id,name\ns01,Student 2\n", `belongs to someone else, "Student 1"`},
		{"ids out of step", "id,name,email\ns01,Student 1,a@example.org\ns02,Student 2,b@example.org\n",
			"id,name,email\ns01,Student 2,b@example.org\n", `row 2: the id "s01" already belongs`},
		{"another group", "id,group\ns01,A\n", "id,group\ns01,B\n", `cannot move from the group "A" to "B"`},
	} {
		options := roster.Options{Groups: strings.Contains(c.before, "group")}
		class, _, err := mustOpen(t, c.after, options).Enrol(mustOpen(t, c.before, options).Students)
		ids := strings.Join(mlref.Map(class, func(s roster.Student) string { return s.ID }), " ")
		if err == nil && ids != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %q and %v, want %q", c.story, ids, err, c.want)
		}
	}
}

func TestFindWithin(t *testing.T) {
	index := roster.NewIndex([]roster.Student{
		{ID: "s01", Name: "Student One", Email: "first.one@example.org"},
		{ID: "2", Name: "Дев’ятий Студент Петрович"},
		{ID: "2024", Name: "Student One Junior"},
		{ID: "0070015", Name: "Twin Student"},
		{ID: "s05", Name: "Student Twin"},
		{ID: "s06", Name: "Final", Group: "Team A"},
		{ID: "s07", Group: "Team A"},
	})
	for text, want := range map[string]int{
		"s01_hw1": 0, "hw1-S01 (2)": 0, "One, Student - answers": 0, "hw_first.one@example.org_v2": 0,
		"Студент Дев'ятий - дз": 1, "student_one_junior_hw": 2, "hw 70015": 3, "s06_s07": 5, "hw1 team a": 5,
		"hw_2": -1, "hw 2024": -1, "s011_hw": -1, "final_answers": -1, "Twin Student": -1, "s01 and s05": -1,
	} {
		if got, err := index.FindWithin(text); got != want {
			t.Errorf("%q gives %d and %v, want %d", text, got, err, want)
		}
	}
}

func FuzzRoster(f *testing.F) {
	f.Add("id;ПІБ;email\n007;Студент 1;s01@example.org\nTotal;1;\n")
	f.Add("Student,ID,SIS Login ID,Section\nPoints Possible,,,\n\"1, Student\",71,s01,A\n")
	f.Add("ID,Name,Mail,Status,Note,Max,Änderbar,Abgabe,Bewertung\nPerson11,Student 1,s01@example.org,,,\"a\nb\",Ja,-,-\n")
	f.Fuzz(func(t *testing.T, content string) {
		sheet, err := open(t, content, roster.Options{})
		if err != nil {
			return
		}
		index, times := roster.NewIndex(sheet.Students), sheet.SubmissionTimes()
		for i, s := range sheet.Students {
			if found, err := index.Find(s.ID); found != i {
				t.Errorf("the id %q of student %d finds %d: %v", s.ID, i, found, err)
			}
			if sheet.System != roster.Moodle && (sheet.IsDraft(i) || sheet.HasScale() || times[i].Known()) {
				t.Errorf("a %s roster is read as a worksheet", sheet.System)
			}
		}
	})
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
	index := roster.NewIndex([]roster.Student{
		{ID: "71", Email: "s01@example.org", Name: "Student 1"},
		{ID: "72", Email: "s02@example.org", Name: "Student 2"},
	})
	other := roster.Student{ID: "71", Canvas: "71", Email: "s02@example.org", Name: "2, Student"}
	if i, err := index.FindStudent(other); i != 1 {
		t.Errorf("got student %d and %v, want the one with that address", i, err)
	}
}
