package main

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"golang.org/x/mod/module"
)

const modulePath = "github.com/coursecheck/coursecheck/"

func TestImportsRunOneWay(t *testing.T) {
	forbidden := map[string]*regexp.Regexp{
		"mlref":   regexp.MustCompile(modulePath + `(golden|lessons|tools)\S*`),
		"golden":  regexp.MustCompile(modulePath + `(mlref|lessons|tools)\S*`),
		"lessons": regexp.MustCompile(modulePath + `tools\S*|\S*(kong|gonum.org/v1/plot)\S*`),
	}
	listed := lessons.Must(exec.Command("go", "list", "-f", "{{.ImportPath}} {{.Deps}}", modulePath+"...").Output())
	for line := range strings.Lines(string(listed)) {
		name, imports, _ := strings.Cut(strings.TrimPrefix(line, modulePath), " ")
		top, _, _ := strings.Cut(name, "/")
		if rule := forbidden[top]; rule != nil && rule.MatchString(imports) {
			t.Errorf("%s links %s", name, rule.FindString(imports))
		}
		if top == "tools" && name != "tools/coursecheck" && strings.Contains(imports, modulePath+"golden/") {
			t.Errorf("%s knows a lesson by name", name)
		}
	}
}

func TestFileNamesAreLegalInAModuleZip(t *testing.T) {
	for _, top := range []string{"docs", "golden", "lessons", "mlref", "tools"} {
		err := fs.WalkDir(os.DirFS(string(lessons.FindCheckout())), top, func(path string, _ fs.DirEntry, err error) error {
			return cmp.Or(err, module.CheckFilePath(path))
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func TestNoGoldenIsOrphaned(t *testing.T) {
	if orphans := lessons.Must(lessons.FindCheckout().Orphans(course)); orphans != nil {
		t.Errorf("%v belong to no lesson; update removes them", orphans)
	}
}

func TestTheArchitecturePageNamesEveryPackage(t *testing.T) {
	page := lessons.Must(os.ReadFile(lessons.Path("docs/architecture.md")))
	listed := lessons.Must(exec.Command("go", "list", modulePath+"...").Output())
	for name := range strings.FieldsSeq(string(listed)) {
		if !regexp.MustCompile("[`/]" + path.Base(name) + "`").Match(page) {
			t.Errorf("docs/architecture.md does not name %s", name)
		}
	}
}
