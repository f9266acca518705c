package wording_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/translation"
	"github.com/coursecheck/coursecheck/tools/internal/class/wording"
)

const (
	top     = "../../../../"
	advice  = "is new or has changed, so lessons/translation/languages/uk.toml needs it"
	classes = "tools/internal/class/"
)

var ukrainian = lessons.Must(translation.Open(&lessons.Lesson{}, "uk"))

// sources returns the files that match some patterns, other than tests.
func sources(t *testing.T, patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		found, _ := filepath.Glob(top + pattern)
		if paths = append(paths, found...); found == nil {
			t.Errorf("no file matches %s", pattern)
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") })
}

func inspect(path string, visit func(ast.Node) bool) {
	ast.Inspect(lessons.Must(parser.ParseFile(token.NewFileSet(), path, nil, 0)), visit)
}

// constant returns the value of a string, or of a sum of them.
func constant(node ast.Node) (text string, ok bool) {
	switch node := node.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(node.Value)
		return text, err == nil && node.Kind == token.STRING
	case *ast.BinaryExpr:
		left, isLeft := constant(node.X)
		right, isRight := constant(node.Y)
		return left + right, isLeft && isRight
	}
	return "", false
}

func TestEverySentenceIsTranslated(t *testing.T) {
	said := 0
	check := func(path, english string) {
		if said++; ukrainian.Say(english) == english {
			t.Errorf("%s: %q %s", path, english, advice)
		}
	}
	for _, path := range sources(t, classes+"*/*.go") {
		inspect(path, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok {
				if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Say" {
					english, _ := constant(call.Args[0])
					check(path, english)
				}
			}
			return true
		})
	}
	saying := regexp.MustCompile(`\.Say "([^"]*)"`)
	markup := regexp.MustCompile(`(?s)\{\{define "style"\}\}.*?\{\{end -\}\}|\{\{.*?\}\}|<[^>]*>|[\s·=]`)
	for _, path := range sources(t, classes+"assign/task.html", classes+"export/feedback.html") {
		page := string(lessons.Must(os.ReadFile(path)))
		for _, m := range saying.FindAllStringSubmatch(page, -1) {
			check(path, m[1])
		}
		if left := markup.ReplaceAllString(page, ""); strings.Trim(left, ".") != "" {
			t.Errorf("%s has text that does not go through Say: %s", path, left)
		}
	}
	if said < 50 {
		t.Errorf("only %d sentences were found", said)
	}
}

// Reasons and advice are written in English where they arise, so every phrase in these files is taken for one.
func TestEveryReasonAndCommonSlipIsTranslated(t *testing.T) {
	phrase := regexp.MustCompile(`[a-z]+,? [a-z]+,? [a-z]+`)
	verb := regexp.MustCompile(`%[.\d]*[sdqw]`)
	// These are not reasons, or are parts of one that the test below has whole.
	others := []string{"as a percentage", "too few digits", "%w, as a line such as %s = VALUE"}
	for _, path := range sources(t, "lessons/slips.go", "lessons/material/homework/advice.go",
		classes+"answer/*.go", classes+"grade/mark.go",
		classes+"submission/files.go", classes+"submission/list.go", "lessons/material/notebook/notebook.go") {
		inspect(path, func(node ast.Node) bool {
			text, ok := constant(node)
			if ok && phrase.MatchString(text) && !slices.Contains(others, text) {
				english := verb.ReplaceAllString(strings.Replace(text, "VALUE%s", "VALUE", 1), "7")
				if phrase.MatchString(wording.Reason(ukrainian, english)) {
					t.Errorf("%s: %q %s", path, text, advice)
				}
			}
			return !ok
		})
	}
}

func TestAChainOfReasonsKeepsTheStudentsText(t *testing.T) {
	for english, want := range map[string]string{
		"a; b.txt: no answer is filled in, as a line such as mae = VALUE; c.txt: the file is empty": "" +
			"a; b.txt: не вписано жодної відповіді у вигляді рядка mae = ЗНАЧЕННЯ; c.txt: файл порожній",
		"given twice, with different values: in cell 3 of a.ipynb and in b.txt": "" +
			"відповідь подано двічі, з різними значеннями: див. a.ipynb (комірка 3) і b.txt",
		`cell 2 stopped with "Lack of it: {error}; 2"`: `комірка 2 зупинилася з помилкою "Lack of it: {error}; 2"`,
	} {
		if got := wording.Reason(ukrainian, english); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
		if got := wording.Reason(translation.Catalog{}, english); got != english {
			t.Errorf("in English, got %s", got)
		}
	}
}
