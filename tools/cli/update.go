package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/english"
	"github.com/coursecheck/coursecheck/tools/internal/progress"
	"github.com/coursecheck/coursecheck/tools/internal/update"
)

type updateCmd struct {
	Lessons []string `arg:"" optional:"" name:"lesson" help:"The lessons to update; all by default."`
	Reason  string   `required:"" placeholder:"TEXT" help:"Why the results changed. Each changed file keeps it."`
	Yes     bool     `help:"Accept every change without asking."`
	jsonFlag
}

func (c *updateCmd) Run(a *app) error {
	switch {
	case os.Getenv("CI") != "":
		return errors.New("update writes nothing while CI is set: goldens change on a person's machine, after review")
	case strings.TrimSpace(c.Reason) == "":
		return errors.New("--reason must say why the results changed")
	case a.checkout == "":
		return errors.New("update works inside a checkout, and no folder above this one has go.mod, lessons and golden")
	case !a.builtFromCheckout():
		return a.rerunFromCheckout()
	}
	chosen, err := a.lessons(c.Lessons)
	if err != nil {
		return err
	}
	changes, err := update.Propose(a.checkout, chosen, len(c.Lessons) == 0)
	if err != nil {
		return err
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
	return holdsIf(accepted == len(changes))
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
			if err := change.Accept(a.checkout, c.Reason); err != nil {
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
