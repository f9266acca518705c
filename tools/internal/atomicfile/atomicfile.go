// Package atomicfile writes files whole or not at all.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write replaces the file at path, making its folder if need be. Whenever the
// process dies, the path holds either the old contents or the new.
func Write(path string, data []byte, perm fs.FileMode) error {
	return Stream(path, perm, func(file *os.File) error {
		_, err := file.Write(data)
		return err
	})
}

// Stream is [Write] for contents that are too large to hold in memory.
func Stream(path string, perm fs.FileMode, fill func(*os.File) error) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	draft := filepath.Join(folder, fmt.Sprintf(".draft-%x", rand.Uint64()))
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err == nil {
		err = cmp.Or(fill(file), file.Close())
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		os.Remove(draft)
		return fmt.Errorf("writing %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}
