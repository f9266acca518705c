package lessontest_test

import (
	"os"
	"testing"

	"github.com/coursecheck/coursecheck/lessons/lessontest"
)

func TestNotebooks(t *testing.T) {
	if os.Getenv("COURSECHECK_PYTHON") == "" { // Any other Python may lack scikit-learn.
		t.Skip("COURSECHECK_PYTHON is not set; make twins sets it")
	}
	lessontest.Notebooks(t, "../../docs/example-course/3-trees.ipynb")
}
