package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/english"
	"github.com/coursecheck/coursecheck/tools/internal/progress"
	"github.com/coursecheck/coursecheck/tools/internal/update"
)

type updateCmd struct {
	Lessons []string `arg:"" optional:"" name:"lesson" help:"Notebooks, folders of them, or names of lessons; all lessons by default."`
	Reason  string   `required:"" placeholder:"TEXT" help:"Why the results changed. Each changed file keeps it."`
	Yes     bool     `help:"Accept every change without asking."`
	notebookFlags
	jsonFlag
}

func (c *updateCmd) Run(a *app) error {
	onlyNotebooks := len(c.Lessons) > 0 && !slices.ContainsFunc(c.Lessons, func(name string) bool {
		return !a.isPath(name)
	})
	switch {
	case os.Getenv("CI") != "":
		return errors.New("update writes nothing while CI is set: goldens change on a person's machine, after review")
	case strings.TrimSpace(c.Reason) == "":
		return errors.New("--reason must say why the results changed")
	case onlyNotebooks: // They need no checkout, and none of our code is in their results.
	case a.checkout == "":
		return errors.New("update works inside a checkout, and no folder above this one has go.mod, lessons and golden")
	case !a.builtFromCheckout():
		return a.rerunFromCheckout()
	}
	chosen, err := a.choose(c.Lessons, c.notebookFlags)
	if err != nil {
		return err
	}
	bar := progress.Start(a.stderr, "rerunning", len(chosen))
	changes, obstacles, err := update.Propose(a.checkout, chosen, len(c.Lessons) == 0, bar.Advance)
	bar.Finish()
	if err != nil {
		return err
	}
	a.closeNotebooks() // so that Ctrl-C ends the review at once
	for _, finding := range obstacles {
		fmt.Fprintln(a.stderr, finding)
	}
	if len(obstacles) > 0 {
		fmt.Fprintln(a.stderr, "What is unseeded or broken gets no new golden.")
	}

	dialogue := *a
	if c.JSON {
		dialogue.stdout = a.stderr
	}
	accepted, err := c.review(&dialogue, changes)
	if err != nil {
		return err
	}
	if c.JSON {
		if err := a.printJSON(map[string]any{"changes": changes}); err != nil {
			return err
		}
	}
	return holdsIf(accepted == len(changes) && len(obstacles) == 0)
}

func (c *updateCmd) review(a *app, changes []*update.Change) (accepted int, err error) {
	if len(changes) == 0 {
		a.printf("The goldens are up to date.\n")
		return 0, nil
	}
	answers, canAsk := bufio.NewScanner(a.stdin), progress.IsTerminal(a.stdin)
	for _, change := range changes {
		a.printf("%s\n", change)
		if c.Yes || canAsk && agrees(a, answers, change.Path) {
			if err := change.Accept(c.Reason); err != nil {
				return accepted, err
			}
			accepted++
		}
	}
	if !c.Yes && !canAsk {
		return 0, errors.New("nothing was written: with no terminal to ask on, update needs --yes")
	}
	a.printf("Accepted %d of %s.\n", accepted, english.Count(len(changes), "changed file"))
	return accepted, nil
}

func agrees(a *app, answers *bufio.Scanner, file string) bool {
	fmt.Fprintf(a.stderr, "Accept %s? [y/N] ", file)
	answers.Scan()
	answer := strings.ToLower(strings.TrimSpace(answers.Text()))
	return answer == "y" || answer == "yes"
}
