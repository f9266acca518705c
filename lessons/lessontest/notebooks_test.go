package lessontest_test

import (
	"testing"

	"github.com/coursecheck/coursecheck/lessons/lessontest"
)

func TestNotebooks(t *testing.T) { lessontest.Notebooks(t, "../../docs/example-course/3-trees.ipynb") }
