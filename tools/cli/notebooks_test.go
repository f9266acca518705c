package cli_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestNotebookStories(t *testing.T) {
	python := os.Getenv("COURSECHECK_PYTHON")
	if python == "" {
		t.Skip("COURSECHECK_PYTHON is not set; make twins sets it")
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/notebooks",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace},
		Setup: func(env *testscript.Env) error {
			env.Setenv("COURSECHECK_PYTHON", python)
			env.Setenv("OLD_PYTHON", os.Getenv("COURSECHECK_OLD_PYTHON"))
			env.Setenv("EXAMPLE", lessons.Path("docs/example-course"))
			env.Setenv("MPLCONFIGDIR", filepath.Join(os.TempDir(), "coursecheck-fonts"))
			return filepath.WalkDir(env.WorkDir, func(path string, _ fs.DirEntry, err error) error {
				if name, isOutline := strings.CutSuffix(path, ".cells"); isOutline {
					return os.WriteFile(name+".ipynb", notebookOf(string(lessons.Must(os.ReadFile(path)))), 0o666)
				}
				return err
			})
		},
		Condition: func(string) (bool, error) { return os.Getenv("COURSECHECK_OLD_PYTHON") != "", nil },
	})
}

// notebookOf writes a notebook from an outline, in which a blank line ends a cell. A line that starts with "> " is
// stored as printed, one with "= " as the cell's value, and one with "! " as its error. "tag: " gives the cell a tag,
// and "text: " makes it Markdown.
func notebookOf(outline string) []byte {
	type object = map[string]any
	var cells []object
	for block := range strings.SplitSeq(strings.TrimSpace(outline), "\n\n") {
		kind, source, tags, outputs := "code", []string{}, []string{}, []object{}
		for line := range strings.Lines(block + "\n") {
			switch mark, text, _ := strings.Cut(line, " "); mark {
			case ">":
				outputs = append(outputs, object{"output_type": "stream", "name": "stdout", "text": text})
			case "=":
				outputs = append(outputs, object{"output_type": "execute_result", "data": object{"text/plain": text}})
			case "!":
				outputs = append(outputs, object{"output_type": "error", "ename": strings.TrimSpace(text), "evalue": ""})
			case "tag:":
				tags = append(tags, strings.TrimSpace(text))
			case "text:":
				kind, source = "markdown", append(source, text)
			default:
				source = append(source, line)
			}
		}
		cells = append(cells, object{
			"cell_type": kind, "source": source, "metadata": object{"tags": tags}, "outputs": outputs, "execution_count": 1,
		})
	}
	return lessons.Must(json.MarshalIndent(object{"cells": cells, "nbformat": 4}, "", " "))
}
