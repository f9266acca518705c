// Package atomicfile writes files whole or not at all: it fills a draft beside the file, and then renames the draft.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// ErrInterrupted is the error of a write during which the user pressed Ctrl-C, or the process was told to end. The
// signal is held back until the draft is gone, so the caller must stop when it gets this error.
var ErrInterrupted = errors.New("interrupted")

// Write replaces the file at path, making its folder if need be. Even after a crash or a power cut, the path holds
// either the old contents or the new.
func Write(path string, data []byte, perm fs.FileMode) error {
	return Stream(path, perm, contents(data))
}

// Stream is [Write] for contents that are too large to hold in memory.
func Stream(path string, perm fs.FileMode, fill func(*os.File) error) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	err := replace(path, perm, func(draft *os.File) error {
		if err := fill(draft); err != nil {
			return err
		}
		return draft.Sync()
	})
	signal.Stop(signals)
	if err == nil && len(signals) > 0 {
		return ErrInterrupted
	}
	return err
}

// WriteUnsynced is for files that are written by the thousand, and that running the command again restores. It is
// 6 to 40 times as fast as [Write], since it neither waits for the disk nor holds signals back. So a power cut may
// leave the file empty, and the caller must catch Ctrl-C itself if no draft is to remain.
func WriteUnsynced(path string, data []byte, perm fs.FileMode) error {
	return replace(path, perm, contents(data))
}

func contents(data []byte) func(*os.File) error {
	return func(draft *os.File) error {
		_, err := draft.Write(data)
		return err
	}
}

func replace(path string, perm fs.FileMode, fill func(*os.File) error) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	name := filepath.Join(folder, fmt.Sprintf(".draft-%x", rand.Uint64()))
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err == nil {
		err = cmp.Or(fill(draft), draft.Close())
	}
	if err == nil {
		err = os.Rename(name, path)
	}
	if err != nil {
		os.Remove(name)
		return fmt.Errorf("writing %s: %w", path, withoutDraftName(err, name))
	}
	return nil
}

// withoutDraftName drops the draft's name from an error of the system, since it means nothing to the user. An error
// that the caller has added context to stays whole.
func withoutDraftName(err error, draft string) error {
	if failed, ok := err.(*fs.PathError); ok && failed.Path == draft {
		return failed.Err
	}
	if failed, ok := err.(*os.LinkError); ok && failed.Old == draft {
		return failed.Err
	}
	return err
}
