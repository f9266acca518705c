package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/homework"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
)

func isHomework(argument string) bool {
	return strings.EqualFold(filepath.Ext(argument), homework.Extension)
}

// exercises returns the lesson that an argument names, or the one that a TOML file makes of a notebook.
func (a *app) exercises(argument string, flags notebookFlags) (*lessons.Lesson, error) {
	if slices.Contains(notebook.Extensions, strings.ToLower(filepath.Ext(argument))) {
		return nil, fmt.Errorf("assign takes a TOML file that names the notebook; `coursecheck draft %s` writes one",
			argument)
	} else if !isHomework(argument) {
		return a.lesson(argument)
	}
	h, err := a.openHomework(argument, flags)
	if err != nil {
		return nil, err
	}
	return h.Lesson()
}

// openHomework starts a Python that lives until [app.closeNotebooks], or until Ctrl-C.
func (a *app) openHomework(path string, flags notebookFlags) (*homework.Homework, error) {
	ctx, stop := interruptible()
	h, err := homework.Open(ctx, path, rerun.Options{Python: flags.Python, Timeout: flags.Timeout})
	if err != nil {
		stop()
		return nil, err
	}
	a.cleanUps = append(a.cleanUps, h.Close, stop)
	return h, nil
}

type draftCmd struct {
	Notebook string `arg:"" help:"Your solution."`
	Name     string `arg:"" optional:"" help:"The name of the file to write beside it; the notebook's, with .toml, by default."`
	notebookFlags
}

func (c *draftCmd) Run(a *app) error {
	name := cmp.Or(c.Name, strings.TrimSuffix(filepath.Base(c.Notebook), filepath.Ext(c.Notebook)))
	if filepath.Base(name) != name {
		return fmt.Errorf("the draft is written beside the notebook, so give its name without a folder, not %s", name)
	}
	path := filepath.Join(filepath.Dir(c.Notebook), strings.TrimSuffix(name, homework.Extension)+homework.Extension)
	ctx, stop := interruptible()
	defer stop()
	text, err := homework.Draft(ctx, c.Notebook, rerun.Options{Python: c.Python, Timeout: c.Timeout})
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already: give the draft another name", path)
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = cmp.Or(err, file.Close()); err != nil {
		return err
	}
	a.printf("Wrote %s. Check its guesses, word its prompts, and write the sheet in task.md beside it. Then run:\n\n"+
		"  coursecheck assign %[1]s --roster FILE --out DIR\n", path)
	return nil
}
