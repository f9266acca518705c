package cli

import (
	"errors"

	"github.com/coursecheck/coursecheck/tools/internal/english"
	"github.com/coursecheck/coursecheck/tools/internal/scaffold"
)

type newCmd struct {
	Lesson string `arg:"" help:"The lesson's name, and its folder's."`
	From   string `placeholder:"NOTEBOOK" help:"Start a port of this notebook, which has been run and saved."`
	jsonFlag
}

func (c *newCmd) Run(a *app) error {
	if a.checkout == "" {
		return errors.New("new works inside a course, and no folder above this one has go.mod, lessons and golden; " +
			"init makes one")
	}
	l, err := scaffold.New(a.checkout, c.Lesson, c.From)
	if err != nil {
		return err
	}
	if c.JSON {
		return a.printJSON(l)
	}

	a.printf("Added lessons/%s, with %s.\n", l.Name, english.Count(len(l.Steps), "step"))
	second := "listed the text's figures in lessons/" + l.Name + "/published.txt"
	if c.From != "" {
		a.printf("Its twin is %s, whose stored outputs hold %s.\n",
			l.Notebook, english.Count(l.Figures, "published figure"))
		second = "recorded each result that the steps' comments list"
	}
	if c.From != "" && l.Figures == 0 {
		second = "run the notebook and saved it, and recorded each of its outputs"
	}
	if len(l.Names) > 0 {
		rows := [][]string{{"Python", "Go, in mlref"}}
		for _, name := range l.Names {
			rows = append(rows, []string{name.Python, name.Counterpart()})
		}
		a.printf("\n")
		a.printTable(rows)
	}
	a.printf(`
Its test fails until you have
  1. replaced each Todo in lessons/%[1]s/analysis.go
  2. %[2]s
  3. accepted its goldens: go run ./tools/coursecheck update %[1]s --reason "first results"
`, l.Name, second)
	return nil
}
