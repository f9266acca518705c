// Package lessontest is the test that each lesson calls:
//
//	func TestLesson(t *testing.T) { lessontest.Check(t, fraud.Lesson) }
package lessontest

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/audit"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/sebdah/goldie/v2"
)

// Check reruns a lesson and fails unless its goldens, published figures, conclusions
// and documents all hold, its exercises can be solved, and its translations are up to date.
// It never writes a file.
func Check(t *testing.T, l *lessons.Lesson) {
	t.Helper()
	if err := lessons.Validate(l); err != nil {
		t.Fatal(err)
	}
	refuseToWrite(t, l)
	checkout := lessons.FindCheckout()
	if !checkout.Holds(l) {
		t.Fatalf("lesson %[1]s must lie in lessons/%[1]s, beside the module's golden folder", l.Name)
	}
	for _, of := range l.AllCases() {
		t.Run(cmp.Or(of.Name, "default"), func(t *testing.T) {
			verdict, err := audit.Verify(checkout, l, of)
			if err != nil {
				t.Fatal(err)
			}
			if verdict.Skipped != "" {
				t.Skip(verdict.Skipped)
			}
			checkGoldens(t, checkout.Path(l.GoldenFolder(of)), verdict)
			checkText(t, verdict)
			if _, err := verdict.Outcome.Plots(); err != nil {
				t.Error(err)
			}
		})
	}
	for _, e := range l.Exercises {
		t.Run("exercise "+e.Name, func(t *testing.T) { checkExercise(t, e) })
	}
	checkTranslations(t, l)
}

// refuseToWrite fails the test if goldie's -update or -clean is set, by a flag or by the environment.
// They would overwrite or delete goldens without a review.
func refuseToWrite(t *testing.T, l *lessons.Lesson) {
	t.Helper()
	for _, name := range []string{"update", "clean"} {
		if flag.Lookup(name).Value.String() == "true" {
			t.Fatalf("-%s and GOLDIE_%s write nothing here. Goldens change only through\n\t%s",
				name, strings.ToUpper(name), updateCommand(l.Name))
		}
	}
}

func updateCommand(lesson string) string {
	return fmt.Sprintf("go run ./tools/coursecheck update %s --reason TEXT", lesson)
}

// checkGoldens has goldie assert each step's file, in the order of the analysis. The first step that fails also says
// which result moved first, and how to accept the change.
func checkGoldens(t *testing.T, folder string, v *lessons.Verdict) {
	advice := "If that is intended, review it with\n\t" + updateCommand(v.Lesson)
	for _, step := range slices.Concat(v.Outcome.Results, v.Goldens.Results()).Steps() {
		isFirstToFail := !t.Failed()
		t.Run(step, func(t *testing.T) {
			// goldie would answer a missing file by advising its -update.
			if !slices.ContainsFunc(v.Goldens, func(f golden.File) bool { return f.Step == step }) {
				t.Fatalf("%s%s does not exist yet. %s", step, golden.Extension, advice)
			}
			parse := func(text []byte) golden.File { return lessons.Must(golden.Parse(step, text)) }
			var differences []golden.Difference
			equal := func(fresh, accepted []byte) bool {
				differences = golden.Files{parse(accepted)}.Check(parse(fresh).Results)
				return differences == nil
			}
			explain := func(_, _ string) string {
				lines := mlref.Map(differences, golden.Difference.String)
				if isFirstToFail {
					lines = slices.Concat([]string{golden.Headline(differences)}, lines, []string{advice})
				}
				return strings.Join(lines, "\n")
			}
			goldie.New(t,
				goldie.WithFixtureDir(folder), goldie.WithNameSuffix(golden.Extension),
				goldie.WithEqualFn(equal), goldie.WithDiffFn(explain),
			).Assert(t, step, golden.File{Results: v.Outcome.Results.InStep(step)}.Text())
		})
	}
}

func checkText(t *testing.T, v *lessons.Verdict) {
	for _, figure := range v.Figures {
		if figure.Status.Fails() {
			t.Errorf("%s:%d: %s", cmp.Or(figure.File, lessons.FiguresFile), figure.Line, figure)
		}
	}
	for _, conclusion := range v.Conclusions {
		if !conclusion.AsExpected() {
			t.Errorf("conclusion %s: %s", conclusion.Name, conclusion)
		}
	}
	for _, d := range v.Documents {
		t.Logf("%s: %s", d.File, d.Summary)
		for _, failure := range d.Failures {
			t.Error(failure)
		}
	}
}
