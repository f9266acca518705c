package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coursecheck/coursecheck/lessons"
)

// freshMain stands for a checkout's main. It shows its arguments, and whether it knows that it was just built.
const freshMain = `package main

import "os"

func main() {
	println(os.Args[1], os.Args[2], os.Getenv("COURSECHECK_FRESH_BUILD") == os.Args[0])
	os.Exit(1)
}`

func TestAStaleBinaryWritesNoGolden(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	stale := &lessons.Lesson{Name: "toy", Analyse: func(r *lessons.Run) { r.Record("stale", true) }}
	args := []string{"update", "toy", "--reason", "a test", "--yes"}
	defer func(own []string) { os.Args = own }(os.Args)
	os.Args = append([]string{"installed"}, args...)
	t.Setenv("CI", "")

	for name, c := range map[string]struct{ main, vouchedFor, output, err string }{
		"the checkout's main takes over": {freshMain, "", "update toy true", "exit status 1"},
		"another binary was just built":  {freshMain, "another", "update toy true", "exit status 1"},
		"the checkout does not compile":  {"package main\nfunc main() { broken }", "", "broken", "could not build"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(freshBuild, c.vouchedFor)
			checkout := lessons.Checkout(t.TempDir())
			if err := os.CopyFS(string(checkout), fstest.MapFS{
				"go.mod":                    {Data: []byte("module course")},
				"tools/coursecheck/main.go": {Data: []byte(c.main)},
				"lessons/toy/published.txt": {Data: []byte(lessons.FiguresHeader)},
			}); err != nil {
				t.Fatal(err)
			}
			var output strings.Builder
			err := (&app{course: []*lessons.Lesson{stale}, checkout: checkout, stdout: &output, stderr: &output}).run(args)
			if err == nil || !strings.Contains(err.Error(), c.err) || !strings.Contains(output.String(), c.output) {
				t.Errorf("got %v and %q, want %q and %q", err, &output, c.err, c.output)
			}
			if _, err := os.Stat(checkout.Path("golden")); err == nil {
				t.Error("the stale binary wrote a golden")
			}
		})
	}
}
