package cli_test

import (
	"archive/zip"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/metrics"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/export/importtest"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/rogpeppe/go-internal/testscript"
)

// The folders of the first release were assigned from this lesson.
func init() { course = append(course, metrics.Lesson) }

// TestClassStories runs the stories that need students who answer, or a Moodle site.
func TestClassStories(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/class",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "replace": replace, "solve": solve, "moodle-import": moodleImport, "unzip": unzip,
		},
	})
}

// solve ASSIGNMENT ID FILE replaces each {question} in a file with that student's right answer.
func solve(ts *testscript.TestScript, _ bool, args []string) {
	key, text := lessons.Must(answerkey.Open(ts.MkAbs(args[0]))), ts.ReadFile(args[2])
	entry := key.Entries[slices.IndexFunc(key.Entries, func(e answerkey.Entry) bool { return e.ID == args[1] })]
	for i, q := range key.Questions {
		text = strings.ReplaceAll(text, "{"+q.Name+"}", grade.Spell(q, entry.Honest[0].Answers[i]))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(text), 0o666))
}

// moodle-import FILE NUMBER[@TIME]... prints what these participants have after an upload to a Ukrainian site, where
// the assignment is out of 100. Each was handed a task on 1 March 2024, with a comment. One with a time was given 1
// point by hand then.
func moodleImport(ts *testscript.TestScript, _ bool, args []string) {
	site := importtest.Moodle{Language: importtest.Ukrainian, Maximum: 100, Records: map[string]*importtest.Record{}}
	handedOut := time.Date(2024, time.March, 1, 14, 7, 45, 0, time.UTC)
	var numbers []string
	for _, arg := range args[1:] {
		number, when, byHand := strings.Cut(arg, "@")
		record := &importtest.Record{Grade: "-", Comment: "kept", Modified: handedOut}
		if byHand {
			record.Grade, record.Modified = "1", lessons.Must(time.Parse(time.DateOnly, when))
		}
		site.Records[number], numbers = record, append(numbers, number)
	}
	ts.Check(site.Import(ts.ReadFile(args[0])))
	for _, number := range numbers {
		fmt.Fprintln(ts.Stdout(), number, site.Records[number].Grade, site.Records[number].Comment)
	}
}

// unzip FILE unpacks an archive of testdata/class.
func unzip(ts *testscript.TestScript, _ bool, args []string) {
	archive := lessons.Must(zip.OpenReader("testdata/class/" + args[0]))
	defer archive.Close()
	ts.Check(os.CopyFS(ts.MkAbs("."), archive))
}
