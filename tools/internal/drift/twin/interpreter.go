// Package twin runs a lesson's own scripts, its twin and its model student,
// under any interpreter. It never runs a student's code.
package twin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/coursecheck/coursecheck/lessons"
)

// An Interpreter is a Python to run scripts with.
type Interpreter struct {
	Path    string
	Timeout time.Duration // for each script
}

// Run runs one of the Python files at the top of a lesson's folder, with the
// others and twinlib beside it, and returns what it prints.
func (p Interpreter) Run(ctx context.Context, files fs.FS, script string, args ...string) ([]byte, error) {
	if _, err := fs.Stat(files, script); err != nil {
		return nil, fmt.Errorf("the lesson has no %s", script)
	}
	folder, err := os.MkdirTemp("", "coursecheck")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if err := unpack(files, folder); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(ctx, p.Timeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, p.Path, append([]string{filepath.Join(folder, script)}, args...)...)
	command.Env = append(os.Environ(), "PYTHONUTF8=1")
	command.Stdout, command.Stderr = &stdout, &stderr
	command.WaitDelay = time.Second // its children may hold the pipes open

	err = command.Run()
	switch _, ran := errors.AsType[*exec.ExitError](err); {
	case err == nil:
		return stdout.Bytes(), nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, fmt.Errorf("%s did not finish within %s under %s; --timeout allows more", script, p.Timeout, p.Path)
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case ran:
		return nil, fmt.Errorf("%s failed under %s: %s", script, p.Path, cause(stderr.String(), folder, err))
	}
	return nil, fmt.Errorf("cannot run %s: %w", p.Path, errors.Unwrap(err))
}

func unpack(files fs.FS, folder string) error {
	scripts, err := fs.Glob(files, "*.py")
	if err != nil {
		return err
	}
	for _, script := range scripts {
		text, err := fs.ReadFile(files, script)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, script), text, 0o600); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, lessons.TwinLibraryFile), []byte(lessons.TwinLibrary), 0o600)
}

// cause cuts a traceback down to its exception, and the deepest line of the
// lesson's own code.
func cause(traceback, folder string, exit error) string {
	exception, place := exit.Error(), ""
	afterFrame := true
	for line := range strings.Lines(traceback) {
		if _, frame, ours := strings.Cut(line, `File "`+folder+string(filepath.Separator)); ours {
			place = " (" + strings.Replace(strings.TrimSpace(frame), `"`, "", 1) + ")"
		}
		if strings.HasPrefix(line, " ") {
			afterFrame = true
		} else if text := strings.TrimSpace(line); text != "" && (afterFrame || place == "") {
			exception, afterFrame = text, false
		}
	}
	return exception + place
}
