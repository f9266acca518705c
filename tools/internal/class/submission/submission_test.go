package submission_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/submission"
)

var (
	class = []roster.Student{
		{ID: "s01", Name: "Student 1", Email: "s01@example.org", Canvas: "71", Moodle: "Participant 11"},
		{ID: "s02", Name: "Студент Й", Aliases: []string{"login2"}, Canvas: "72", Moodle: "Participant 12"},
		{ID: "3"},
	}
	reader = submission.Reader{Class: roster.NewIndex(class), Questions: []lessons.Question{
		{Name: "mean", Prompt: "The mean.", Kind: lessons.Decimal},
	}}
)

// archive zips names and contents. A content that is a number declares that size.
func archive(entries ...any) string {
	var content bytes.Buffer
	w := zip.NewWriter(&content)
	for i := 0; i < len(entries); i += 2 {
		if size, ok := entries[i+1].(int); ok {
			w.CreateRaw(&zip.FileHeader{Name: entries[i].(string), UncompressedSize64: uint64(size)})
			continue
		}
		entry, _ := w.CreateHeader(&zip.FileHeader{Name: entries[i].(string)})
		fmt.Fprint(entry, entries[i+1])
	}
	w.Close()
	return content.String()
}

// describe gives the answer or the problem of each student's latest work, and then what is unmatched.
func describe(reader submission.Reader, sources ...string) string {
	histories, unmatched, err := reader.ReadAll(sources)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for i, history := range histories {
		if len(history) == 0 {
			continue
		}
		s := history.Choose(len(history) - 1)
		line := reader.Class.Students()[i].ID + " " + s.Problem
		if s.Problem == "" {
			line += s.Answers[0].Text
		}
		if s.Late {
			line += " late"
		}
		if s.Doubts != nil {
			line += " held: " + strings.Join(s.Doubts, "; ")
		}
		lines = append(lines, line)
	}
	for _, u := range unmatched {
		lines = append(lines, "? "+u.Cause)
	}
	return strings.Join(lines, "|")
}

// expect compares a description with a pattern, in which … stands for any text within one student's part.
func expect(t *testing.T, story, got, want string) {
	t.Helper()
	if !regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", "[^|]*") + "$").MatchString(got) {
		t.Errorf("%s: got %q, want %q", story, got, want)
	}
}

func save(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestArchives(t *testing.T) {
	const tooLarge = "the submission is larger than the limit of 100 MB"
	for _, c := range []struct{ story, content, want string }{
		{"any identity",
			archive("all/S01@example.org.txt", "mean = 1", `all\login2\deep\work`, "mean = 2", "all/3 (1).md", "mean = 3"),
			"s01 1|s02 2|3 3"},
		{"clutter, code and plots",
			archive("s01/a.txt", "mean = 1", "s01/.ipynb_checkpoints/a.txt", "mean = 2", "s01/a.py", "mean = 3",
				"s01/roc.png", "PNG", "s01/task.html", "<p>mean = 4", "__MACOSX/x", ""),
			"s01 1"},
		{"an old file", archive("s01/answers_old.txt", "mean = 1", "s01/work.txt", "mean = 2"), "s01 1 / 2"},
		{"a document beside the answers", archive("s01/a.txt", "mean = 1", "s01/b.pdf", "%PDF"),
			"s01 1 held: a file that could hold answers was not read: b.pdf…"},
		{"a broken zip beside the answers", archive("s01/a.txt", "mean = 1", "s01/b.zip", "PK"), "s01 1 held: …b.zip: not a zip…"},
		{"only a document", archive("s01.pdf", "%PDF"), "s01 s01.pdf: answers are read from text files…"},
		{"a classmate's name inside", archive("s01/s02.txt", "mean = 1"), "s01 1"},
		{"loose files",
			archive("1 Student - answers.txt", "mean = 1", "hw1_s02.txt", "mean = 2", "hw_3.txt", "mean = 3",
				"s01 for s02.txt", "."),
			"s01 1|s02 2|? no id, login or email…|? …could be s01 or s02"},
		{"a folder that mentions someone else", archive("from Student 1/s02.txt", "mean = 2"),
			"? the path names two different students"},
		{"Canvas",
			archive("student_1_71_900_part-1.txt", "mean = 1", "student_1_71_1000_part-2.txt", "mean =",
				"student_LATE_72_text.html", "<p>mean = 2</p>", "other_99_5_x_71_6_answers.txt", "mean = 9"),
			"s01 1|s02 2 late|? the Canvas user 99…"},
		{"Canvas without names", archive("LATE_anon_a1B2c_900_s01.txt", "mean = 1", "anon_71_text.html", "mean = 2"),
			"? this is an anonymous download…|? this is an anonymous download…"},
		{"Moodle",
			archive("Student 1_11_assignsubmission_file_answers.txt", "mean = 1",
				"Студент И\u0306_12_assignsubmission_onlinetext_/texteenligne.html", "mean = 2",
				"Other_11_assignsubmission_file/3.txt", "mean = 9"),
			"s01 1|s02 2|? the Moodle participant 11…"},
		{"Moodle's groups",
			archive("Group A-1-Student 1_11_assignsubmission_file/a.txt", "mean = 1",
				"Group B_12_assignsubmission_file/a.txt", "mean = 2"),
			"s01 1|? the Moodle participant 12…"},
		{"blind marking", archive("Participant_12_assignsubmission_file/a.txt", "mean = 2"), "s02 2"},
		{"a zipped form", archive("Homework.csv", "id,mean\ns01,1\ns02,2\n"), "s01 1|s02 2"},
		{"escapes", archive("../s01.txt", "mean = 1", "/s02.txt", "mean = 2"), "? the name leads out…|? the name leads out…"},
		{"a large submission",
			archive("s01.txt", submission.MaxBytes+1, "s02.zip", archive("a.txt", submission.MaxBytes+1), "3.txt", "mean = 3"),
			"s01 " + tooLarge + "|s02 " + tooLarge + "|3 3"},
		{"a false size", archive("s01.txt", 10), "s01 s01.txt: the file is damaged"},
		{"a large archive", archive("a", 3<<30, "b", 2<<30), "…more than the limit of 4 GB"},
	} {
		expect(t, c.story, describe(reader, save(t, "a.zip", c.content)), c.want)
	}
	expect(t, "a student's own zip", describe(reader, save(t, "s01.zip", archive("answers.txt", "mean = 1"))), "s01 1")
	class := archive("s01.zip", archive("x/a.txt", "mean = 1"), "s02.zip", "junk")
	expect(t, "a class's zip named like a student", describe(reader, save(t, "3.zip", class)), "s01 1|s02 s02.zip: not a zip…")
}

func TestForms(t *testing.T) {
	const at = "2024-03-05 10:00"
	for _, c := range []struct{ story, content, want string }{
		{"out of order", "Timestamp,Username,1. The mean (mean)\n2024/03/06 1:00:00 PM GMT+1,s01@example.org,1\n" +
			"2024/03/05 1:00:00 PM GMT+1,s01@example.org,0\n,x@example.org,9\n",
			`s01 1|? "x@example.org" is not on the roster`},
		{"Ukrainian", "Позначка часу;Логін;The mean\n05.03.2024 10:00;s01;0\n05.03.2024 10:00;s01;1,5\n", "s01 1,5"},
		{"names alone", "Отметка времени,ФИО,mean\n5 марта 2024 10:00,Й Студент,2\n", "s02 2"},
		{"a counter", "ID,Completion time,Email,mean,Points - mean\n3,,s01@example.org,1,\n", "s01 1"},
		{"a counter in another language", "ID,Début,Fin,Qui,mean\n3," + at + "," + at + ",s01,1\n", "s01 1"},
		{"a counter and nobody", "ID,Début,Fin,Qui,mean\n3," + at + "," + at + ",?,1\n", "…--columns id=TITLE names one"},
		{"a rating", "Email,How hard was it?,mean\nx@example.org,3,1\ns01@example.org,3,1\n", `s01 1|? "x@example.org"…`},
		{"the time of finishing",
			"ID,Début,Fin,Qui,mean\n1," + at + ",2024-03-05 12:00,s01,1\n2," + at + ",2024-03-05 11:00,s01,0\n",
			"s01 1"},
		{"a time that is not read", "Timestamp,id,mean\n2024-03-05 10:75,s01,1\n" + at + ",s01,2\n",
			`s01 2 held: …row 2 has other answers, and it is unclear which came later: the time "2024-03-05 10:75"…`},
		{"no times", "id,mean\ns01,1\ns01,2\ns02,2\ns02,2\n", "s01 2 held: …no time is given|s02 2"},
		{"rows of nobody", "id,mean\ns01,1\n,2\nTotal,3\n", "s01 1|? the row does not say whose it is"},
		{"one box", "id,Your answers\ns01,\"x = 2\nmean = 1\"\n", "s01 1"},
		{"two students", "email,id,mean\ns01@example.org,s02,1\n", "? the row names two different students"},
		{"another's name", "name,id,mean\nStudent 1,s02,1\n", "? the row names two different students"},
		{"a roster", "id,name\ns01,Student 1\n", "…no column's title has the name of a question (mean)"},
	} {
		expect(t, c.story, describe(reader, save(t, "form.csv", c.content)), c.want)
	}
	named := reader
	named.Columns = roster.Columns{"id": "Numéro", "time": "Remis"}
	form := save(t, "form.csv", "Numéro,mean,a,Remis\n3,1,,2024-03-06\n3,2,,2024-03-05\n")
	expect(t, "named columns", describe(named, form), "3 1")
}

func TestResubmissions(t *testing.T) {
	two := reader
	two.Questions = append([]lessons.Question{{Name: "sum", Kind: lessons.Whole}}, reader.Questions...)
	good := save(t, "s01.txt", "sum = 1\nmean = 1")
	for _, c := range []struct{ story, name, content, want string }{
		{"a whole one", "s01.txt", "sum = 2\nmean = 2", "s01 2"},
		{"one field", "form.csv", "id,sum,mean\ns01,,2\n", "s01 1 held: it leaves out answers…"},
		{"an unreadable one", "s01.ipynb", `{"cells": [`, "s01 1 held: the answers are those of the earlier…truncated…"},
	} {
		expect(t, c.story, describe(two, good, save(t, c.name, c.content)), c.want)
	}
	histories, _, _ := two.ReadAll([]string{good, save(t, "s01.pdf", "%PDF")})
	expect(t, "the first, chosen", strings.Join(histories[0].Choose(0).Doubts, ";"), "the later …s01.pdf could not be read…")
	if doubts := histories[0][:1].Choose(0).Doubts; doubts != nil {
		t.Errorf("work that could not have counted raises the doubts %q", doubts)
	}
}

func TestDigestFollowsTheContent(t *testing.T) {
	sources := []string{save(t, "s01.pdf", "%PDF 1"), save(t, "s01_again.pdf", "%PDF 1"), save(t, "s01.pdf", "%PDF 2")}
	histories, _, _ := reader.ReadAll(sources)
	if h := histories[0]; h[0].Digest != h[1].Digest || h[0].Digest == h[2].Digest {
		t.Errorf("got %+v", h)
	}
}

func TestWorksheet(t *testing.T) {
	sheet, err := roster.Open(save(t, "sheet.csv", "Identifier,Email address,Status,Last modified (submission)\n"+
		"Participant 11,s01@example.org,Draft (not submitted),5 March 2024 10:00\n"), roster.Options{})
	if err != nil {
		t.Fatal(err)
	}
	moodle := reader
	moodle.Gradebook = sheet
	histories, _, _ := moodle.ReadAll([]string{save(t, "s01.txt", "mean = 1"), save(t, "s01.txt", "mean = 2")})
	if h := histories[0]; h[0].Time.Known() || h[0].Doubts != nil || !h[1].Time.Known() || len(h[1].Doubts) != 1 {
		t.Errorf("got %+v, want the later work to be a draft with a time", h)
	}
}

func TestTheInstructorNamesOwners(t *testing.T) {
	sources := []string{save(t, "a.zip", archive("a.txt", "mean = 1", "b.txt", "mean = 3")),
		save(t, "form.csv", "id,mean\n3,3\nx,2\n")}
	_, unmatched, _ := reader.ReadAll(sources)
	told := reader
	told.Owners = map[string]string{unmatched[0].Source: "Student 1", unmatched[1].Source: "s09", unmatched[2].Source: "login2"}
	expect(t, "owners", describe(told, sources...), `s01 1|s02 2|3 3|? the owner "s09" is not on the roster`)
}

func TestGroupsShareTheirWork(t *testing.T) {
	teams := reader
	teams.Class = roster.NewIndex([]roster.Student{{ID: "s01", Group: "Team A"}, {ID: "s02"}, {ID: "s03", Group: "team a"}})
	for _, c := range []struct{ story, content, want string }{
		{"one member", archive("s03.txt", "mean = 1"), "s01 1|s03 1"},
		{"the group's name", archive("Team A_5_assignsubmission_file/a.txt", "mean = 1"), "s01 1|s03 1"},
		{"two who disagree", archive("s01.txt", "mean = 1", "s03.txt", "mean = 2"), "s01 2 held: …|s03 2 held: …"},
	} {
		expect(t, c.story, describe(teams, save(t, "a.zip", c.content)), c.want)
	}
}

func TestOurOwnFoldersAreNoWork(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{"s01.txt": "mean = 1", "hw/key.jsonl": "", "hw/students/s01/a.txt": "mean = 2"} {
		atomicfile.Write(filepath.Join(folder, name), []byte(content), 0o600)
	}
	expect(t, "an assignment among the work", describe(reader, folder), "s01 1")
}

func TestTooManyEntries(t *testing.T) {
	var entries []any
	for range submission.MaxEntries + 1 {
		entries = append(entries, "a", 0)
	}
	expect(t, "one too many", describe(reader, save(t, "a.zip", archive(entries...))), "…100001 entries…")
}

func TestLinksAreNotFollowed(t *testing.T) {
	folder := t.TempDir()
	atomicfile.Write(filepath.Join(folder, "s01", "answers.txt"), []byte("mean = 1"), 0o600)
	if err := os.Symlink(filepath.Join("s01", "answers.txt"), filepath.Join(folder, "s02.txt")); err != nil {
		t.Skip(err)
	}
	expect(t, "a link", describe(reader, folder), "s01 1|s02 s02.txt: a link or special file, which is not followed")
	expect(t, "a student's own folder", describe(reader, filepath.Join(folder, "s01")), "s01 1")
}

// fuzzSource checks that whatever is read from a file has either answers or a problem, and can be chosen.
func fuzzSource(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	path := filepath.Join(f.TempDir(), name)
	f.Fuzz(func(t *testing.T, content []byte) {
		os.WriteFile(path, content, 0o600)
		histories, _, _ := reader.ReadAll([]string{path})
		for _, history := range histories {
			for i := range history {
				if s := history.Choose(i); (s.Problem == "") == (s.Answers == nil) {
					t.Errorf("got %+v, want either answers or a problem", s)
				}
			}
		}
	})
}

func FuzzArchive(f *testing.F) {
	fuzzSource(f, "a.zip",
		archive("s01/a.txt", "mean = 1", "a_LATE_72_1_b.zip", archive("a.txt", "mean = 2"), "N_11_assignsubmission_file_/a", ""))
}

func FuzzForm(f *testing.F) {
	fuzzSource(f, "form.csv",
		"ID;Start time;Completion time;Email;Name;mean\n1;3/5/24 10:00;3/5/24 10:05;s01@example.org;;1,5\n2;;;;Student 1;\n",
		"id,Your answers\ns01,\"x = 2\nmean = 1\"\n")
}
