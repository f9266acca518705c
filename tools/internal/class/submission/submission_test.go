package submission_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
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

func describe(source string) string {
	all, unmatched, err := reader.Read(source)
	if err != nil {
		return err.Error()
	}
	var lines []string
	latest := submission.Latest(all)
	for i, student := range class {
		if s, found := latest[i]; found && s.Problem != "" {
			lines = append(lines, student.ID+" "+s.Problem)
		} else if found {
			lines = append(lines, student.ID+" "+s.Answers[0].Text+map[bool]string{true: " late"}[s.Late])
		}
	}
	for _, u := range unmatched {
		lines = append(lines, "? "+u.Cause)
	}
	return strings.Join(lines, "|")
}

func TestSources(t *testing.T) {
	for _, c := range []struct{ story, name, content, want string }{
		{"any identity", "a.zip", archive("all/S01@example.org.txt", "mean = 1", `all\login2\deep\work`, "mean = 2", "all/3 (1).md", "mean = 3"), "s01 1|s02 2|3 3"},
		{"clutter and code", "a.zip", archive("s01/a.txt", "mean = 1", "s01/.ipynb_checkpoints/a.txt", "mean = 2", "s01/a.py", "mean = 3", "__MACOSX/x", ""), "s01 1"},
		{"answers.txt first", "a.zip", archive("s01/answers.txt", "mean = 1", "s01/log.txt", "mean = 2"), "s01 1"},
		{"a classmate's name inside", "a.zip", archive("s01/s02.txt", "mean = 1"), "s01 1"},
		{"a student's own zip", "s01.zip", archive("answers.txt", "mean = 1"), "s01 1"},
		{"a class's zip named like a student", "3.zip", archive("s01.zip", archive("x/a.txt", "mean = 1"), "s02.zip", "junk"), "s01 1|s02 s02.zip: not a zip"},
		{"only a document", "a.zip", archive("s01.pdf", "%PDF"), "s01 only text files and notebooks are read, not s01.pdf"},
		{"Canvas", "a.zip", archive(
			"student_1_71_900_answers.txt", "mean = 0", "student_1_71_1000_answers-1.txt", "mean = 1",
			"student_LATE_72_text.html", "<p>mean = 2</p>", "other_99_5_x_71_6_answers.txt", "mean = 9"),
			"s01 1|s02 2 late|? the Canvas user 99"},
		{"Moodle", "a.zip", archive(
			"Student 1_11_assignsubmission_file_answers.txt", "mean = 1", "Студент И\u0306_12_assignsubmission_onlinetext_/onlinetext.html", "mean = 2",
			"Other_11_assignsubmission_file/3.txt", "mean = 9"),
			"s01 1|s02 2|? the Moodle participant 11"},
		{"blind marking", "a.zip", archive("Participant_12_assignsubmission_file/a.txt", "mean = 2"), "s02 2"},
		{"escapes", "a.zip", archive("../s01.txt", "mean = 1", "/s02.txt", "mean = 2"), "? the name leads out of the archive|? the name leads out"},
		{"a large submission", "a.zip", archive("s01.txt", submission.MaxBytes+1, "s02.zip", archive("a.txt", submission.MaxBytes+1), "3.txt", "mean = 3"),
			"s01 the submission is larger than the limit of 100 MB|s02 the submission is larger than the limit of 100 MB|3 3"},
		{"a false size", "a.zip", archive("s01.txt", 10), "s01 s01.txt: the file is damaged"},
		{"a large archive", "a.zip", archive("a", 3<<30, "b", 2<<30), "more than the limit of 4 GB"},
		{"a form, out of order", "f.csv", "Timestamp,Username,1. The mean (mean)\n2024/03/06 1:00:00 PM GMT+1,s01@example.org,1\n2024/03/05 1:00:00 PM GMT+1,s01@example.org,0\n,x@example.org,9\n",
			`s01 1|? "x@example.org" is not on the roster`},
		{"a form in another language", "f.csv", "Час;Логін;The mean\n05.03.2024 10:00;s01;0\n05.03.2024 10:00;s01;1,5\n", "s01 1,5"},
		{"a form that numbers responses", "f.csv", "ID,Completion time,Email,mean,Points - mean\n3,,s01@example.org,1,\n", "s01 1"},
		{"a form with one box", "f.csv", "id,Your answers\ns01,\"x = 2\nmean = 1\"\n", "s01 1"},
		{"a form that names two", "f.csv", "email,id,mean\ns01@example.org,s02,1\n", "? the row names two different students"},
		{"a roster", "f.csv", "id,name\ns01,Student 1\n", "no column's title has the name of a question (mean)"},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		if err := atomicfile.Write(path, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := describe(path); !strings.Contains(got, c.want) || strings.Count(got, "|") != strings.Count(c.want, "|") {
			t.Errorf("%s: got %q, want %q", c.story, got, c.want)
		}
	}
}

func TestTooManyEntries(t *testing.T) {
	var entries []any
	for range submission.MaxEntries + 1 {
		entries = append(entries, "a", 0)
	}
	path := filepath.Join(t.TempDir(), "a.zip")
	os.WriteFile(path, []byte(archive(entries...)), 0o600)
	if got := describe(path); !strings.Contains(got, "100001 entries") {
		t.Errorf("got %q", got)
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	folder := t.TempDir()
	atomicfile.Write(filepath.Join(folder, "s01", "answers.txt"), []byte("mean = 1"), 0o600)
	if err := os.Symlink(filepath.Join("s01", "answers.txt"), filepath.Join(folder, "s02.txt")); err != nil {
		t.Skip(err)
	}
	if got, want := describe(folder), "s01 1|s02 s02.txt: a link or special file, which is not followed"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := describe(filepath.Join(folder, "s01")); got != "s01 1" {
		t.Errorf("a student's own folder gives %q", got)
	}
}

func FuzzArchive(f *testing.F) {
	f.Add([]byte(archive("s01/a.txt", "mean = 1", "a_LATE_72_1_b.zip", archive("a.txt", "mean = 2"), "N_11_assignsubmission_file_/a", "")))
	path := filepath.Join(f.TempDir(), "a.zip")
	f.Fuzz(func(t *testing.T, content []byte) {
		os.WriteFile(path, content, 0o600)
		all, _, _ := reader.Read(path)
		for _, s := range all {
			if (s.Problem == "") == (s.Answers == nil) {
				t.Errorf("got %+v, want either answers or a problem", s)
			}
		}
	})
}
