package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"golang.org/x/mod/modfile"
)

// copyFolder is where a course keeps the source that came from a git URL.
const copyFolder = "third_party/coursecheck"

// A source is coursecheck's own code, which no module proxy serves.
type source struct {
	path   string // of a checkout
	copied files  // or the files of a repository's head
	goMod  *modfile.File
	goSum  []byte
}

func findSource(from string) (*source, error) {
	switch {
	case from == "":
		return nearestSource()
	case strings.HasPrefix(from, "file://") || exists(filepath.Join(from, "HEAD")):
		return clone(from)
	case exists(from):
		return checkout(from)
	case strings.Contains(from, "://") || strings.Contains(from, "@"):
		return nil, fmt.Errorf("%s is not local, and no command uses the network: clone it, and name the clone", from)
	}
	return nil, fmt.Errorf("%s does not exist", from)
}

// nearestSource tries the checkout around the working directory, and then the
// one that this binary was built from.
func nearestSource() (*source, error) {
	_, thisFile, _, _ := runtime.Caller(0)
	for _, folder := range []string{string(lessons.FindCheckout()), filepath.Join(thisFile, "../../../..")} {
		if s, err := checkout(folder); err == nil && filepath.IsAbs(folder) {
			return s, nil
		}
	}
	return nil, errors.New("the course needs coursecheck's source, which is not where this command was built: " +
		"name a checkout or a file:// git URL with --from")
}

func checkout(folder string) (*source, error) {
	path, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	s := &source{path: path}
	text, _ := os.ReadFile(filepath.Join(path, "go.mod"))
	s.goMod, err = modfile.ParseLax("go.mod", text, nil)
	if err != nil || modfile.ModulePath(text) != library || s.goMod.Go == nil {
		return nil, fmt.Errorf("%s is not coursecheck's source: it has no go.mod for %s", folder, library)
	}
	s.goSum, err = os.ReadFile(filepath.Join(path, "go.sum"))
	return s, err
}

// clone reads the head of a local repository, without its tests.
func clone(url string) (*source, error) {
	folder, err := os.MkdirTemp("", "coursecheck")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	git := exec.Command("git", "clone", "--quiet", "--", url, folder)
	git.Env = append(os.Environ(), "GIT_ALLOW_PROTOCOL=file")
	if said, err := git.CombinedOutput(); err != nil {
		cause, _, _ := bytes.Cut(said, []byte("\n"))
		return nil, fmt.Errorf("git could not clone %s: %w: %s", url, err, cause)
	}
	s, err := checkout(folder)
	if err != nil {
		return nil, errors.New(strings.ReplaceAll(err.Error(), folder, url))
	}
	s.copied = files{}
	tree := os.DirFS(folder)
	return s, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "testdata"):
			return fs.SkipDir
		case entry.Type().IsRegular() && !strings.HasSuffix(name, "_test.go"):
			s.copied[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
}
