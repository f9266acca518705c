package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
)

// figuresToKeep returns the figures that a draft starts from. A shell that redirects the draft to published.txt has
// emptied that file before this program starts, so its errata are then taken from another copy.
func (a *app) figuresToKeep(l *lessons.Lesson) ([]lessons.Figure, error) {
	if l.Original != nil {
		return nil, fmt.Errorf("%s needs no draft: its figures are the stored outputs of %s", l.Name, l.Original.File())
	}
	name := path.Join("lessons", l.Name, lessons.FiguresFile)
	text, err := fs.ReadFile(a.checkout.Files(l), lessons.FiguresFile)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil || len(text) > 0:
		return a.checkout.Figures(l)
	}

	origin := "the copy built into this program"
	if l.Files != nil {
		text, _ = fs.ReadFile(l.Files, lessons.FiguresFile) // `go run` builds after the shell has emptied it.
	}
	if len(text) == 0 {
		origin = "git's copy"
		text, _ = exec.Command("git", "-C", string(a.checkout), "show", ":./"+name).Output()
	}
	const advice = "To keep all that the file says, use --record --write and no redirection."
	figures, err := lessons.ParseFigures(name, text)
	if err != nil {
		fmt.Fprintf(a.stderr, "%s is empty, and no copy of it was found, so the draft has no errata. %s\n", name, advice)
		return nil, nil
	}
	fmt.Fprintf(a.stderr, "%s is empty, so the draft takes its errata from %s. %s\n", name, origin, advice)
	return figures, nil
}

// replaceFigures writes a draft over a lesson's figures, after copying them aside: a draft drops their comments.
func (a *app) replaceFigures(l *lessons.Lesson, draft string) error {
	if !a.checkout.Holds(l) {
		return fmt.Errorf("--write works inside a checkout that has the folder lessons/%s", l.Name)
	}
	name := path.Join("lessons", l.Name, lessons.FiguresFile)
	earlier, err := os.ReadFile(a.checkout.Path(name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(earlier) > 0 && !bytes.Equal(earlier, []byte(draft)) {
		copyName := name + ".old"
		for n := 2; ; n++ {
			if _, err := os.Lstat(a.checkout.Path(copyName)); err != nil {
				break
			}
			copyName = fmt.Sprint(name, ".old", n)
		}
		if err := atomicfile.Write(a.checkout.Path(copyName), earlier, 0o666); err != nil {
			return err
		}
		a.printf("Kept the earlier file as %s.\n", copyName)
	}
	if err := atomicfile.Write(a.checkout.Path(name), []byte(draft), 0o666); err != nil {
		return err
	}
	a.printf("Wrote %s. Settle its \"doubtful\" and \"untied\" marks.\n", name)
	return nil
}
