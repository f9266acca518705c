package kernel

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// ErrNoPython means that no Python was named, and none was found.
var ErrNoPython = errors.New("no Python was found: activate the course's environment, or name it with --python")

// Find returns the absolute path of a Python. With no name given, it is the one in COURSECHECK_PYTHON, that of
// the environment into which coursecheck was installed, that of the active one, or the first on the PATH.
func Find(name string) (string, error) {
	if name == "" {
		name = os.Getenv("COURSECHECK_PYTHON")
	}
	if name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("cannot run %s: %w", name, errors.Unwrap(err))
		}
		return filepath.Abs(path)
	}
	var candidates []string
	for _, environment := range []string{ownEnvironment(), os.Getenv("VIRTUAL_ENV"), os.Getenv("CONDA_PREFIX")} {
		for _, place := range []string{"bin/python", "Scripts/python", "python"} {
			if environment != "" {
				candidates = append(candidates, filepath.Join(environment, place))
			}
		}
	}
	for _, candidate := range append(candidates, "python3", "python") {
		if path, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", ErrNoPython
}

// Check returns an error unless [Find] finds a Python that can run notebooks.
func Check(name string) error {
	path, err := Find(name)
	if err == nil && exec.Command(path, "-c", "import IPython").Run() != nil {
		err = fmt.Errorf("%s has no IPython; set COURSECHECK_PYTHON to the Python of the course", path)
	}
	return err
}

// ownEnvironment returns the virtual or conda environment that holds this program, if any does.
func ownEnvironment() string {
	program, _ := os.Executable()
	environment := filepath.Dir(filepath.Dir(program))
	for _, sign := range []string{"pyvenv.cfg", "conda-meta"} {
		if _, err := os.Stat(filepath.Join(environment, sign)); err == nil {
			return environment
		}
	}
	return ""
}
