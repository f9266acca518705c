package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
)

const (
	mainPackage = "./tools/coursecheck"

	// freshBuild is the environment variable that tells a binary that it was just built from the checkout. It holds
	// that binary's path, so that a value left over in the environment does not apply to any other.
	freshBuild = "COURSECHECK_FRESH_BUILD"
)

func (a *app) builtFromCheckout() bool { return os.Getenv(freshBuild) == os.Args[0] }

// rerunFromCheckout builds the checkout's own main and hands it the command
// line, since this binary may be older than the code whose goldens it would write.
func (a *app) rerunFromCheckout() error {
	folder, err := os.MkdirTemp("", "coursecheck")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	// Ctrl-C stops the child. This process outlives it, to remove the folder.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)

	binary := filepath.Join(folder, "coursecheck.exe") // Windows needs the extension, and other systems ignore it.
	build := exec.Command("go", "build", "-buildvcs=false", "-o", binary, mainPackage)
	build.Dir, build.Stderr = string(a.checkout), a.stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("update computes with the checkout's code, and could not build %s: %w", mainPackage, err)
	}

	rerun := exec.Command(binary, os.Args[1:]...)
	rerun.Env = append(os.Environ(), freshBuild+"="+binary)
	rerun.Stdin, rerun.Stdout, rerun.Stderr = a.stdin, a.stdout, a.stderr
	err = rerun.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return exitStatus(exit.ExitCode())
	}
	return err
}
