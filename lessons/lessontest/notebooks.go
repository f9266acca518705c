package lessontest

import (
	"os"
	"testing"

	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
)

// Notebooks verifies notebooks, or folders of them, each in a subtest:
//
//	func TestNotebooks(t *testing.T) { lessontest.Notebooks(t, "../../notebooks") }
//
// It uses the Python in COURSECHECK_PYTHON. If that is not set it uses the active environment's, and skips if
// there is none that has IPython.
func Notebooks(t *testing.T, paths ...string) {
	t.Helper()
	if os.Getenv("COURSECHECK_PYTHON") == "" {
		if err := kernel.Check(""); err != nil {
			t.Skip(err)
		}
	}
	course, err := rerun.Open(t.Context(), paths, rerun.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(course.Close)
	for _, n := range course.Notebooks {
		t.Run(n.Lesson.Name, func(t *testing.T) {
			t.Parallel()
			verdict, err := n.Verify()
			switch {
			case err != nil:
				t.Fatal(err)
			case verdict.Skipped != "":
				t.Skip(verdict.Skipped)
			case verdict.CheckedNothing():
				t.Error("nothing was checked: save the notebook with its outputs, or accept goldens with update")
			}
			for _, finding := range verdict.Findings {
				if finding.Fails {
					t.Error(finding)
				} else {
					t.Log(finding)
				}
			}
		})
	}
}
