// Package outdir writes into a folder that the instructor uses too. It lets one run in at a time, keeps the checksum
// of every file that it writes, and replaces only a file that still has that checksum.
package outdir

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
	"github.com/gofrs/flock"
)

// Hidden is the subfolder that holds the lock and the checksums.
const Hidden = ".coursecheck"

// A Dir is a folder that is locked for writing. Files in it are named with slashes. It is safe for concurrent use.
type Dir struct {
	path    string
	created bool // by this run
	lock    *flock.Flock
	written *checksums
	checked sync.Map // the checksum, by name, of each file that is known to be replaceable
}

// Open locks a folder, and makes it with the given permissions if need be.
func Open(path string, perm fs.FileMode) (*Dir, error) {
	_, err := os.Stat(path)
	d := &Dir{path: path, created: errors.Is(err, fs.ErrNotExist), lock: flock.New(filepath.Join(path, Hidden, "lock"))}
	if err := os.MkdirAll(filepath.Join(path, Hidden), perm); err != nil {
		return nil, err
	}
	if locked, err := d.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("locking %s: %w", path, err)
	} else if !locked {
		return nil, fmt.Errorf("another coursecheck is writing to %s: run this one again when that has finished", path)
	}
	if d.written, err = readChecksums(filepath.Join(path, Hidden, "checksums")); err != nil {
		d.lock.Unlock()
		return nil, err
	}
	return d, nil
}

// Close unlocks the folder. A run that wrote nothing leaves no trace.
func (d *Dir) Close() error {
	err := errors.Join(d.written.close(), d.lock.Unlock())
	if d.written.empty() {
		os.RemoveAll(d.Path(Hidden))
		if d.created {
			os.Remove(d.path) // which fails if there is anything in it
		}
	}
	return err
}

// Path returns where a file of the folder lies.
func (d *Dir) Path(name string) string { return filepath.Join(d.path, filepath.FromSlash(name)) }

// Has reports whether the folder has a file.
func (d *Dir) Has(name string) bool {
	_, err := os.Lstat(d.Path(name))
	return err == nil
}

// Adopt takes over files that coursecheck wrote, if none of them has a checksum: the first release kept none. Nothing
// shows which of them were edited, so they all move to a new subfolder, whose path is returned.
func (d *Dir) Adopt(names ...string) (moved string, err error) {
	if slices.ContainsFunc(names, d.written.lists) {
		return "", nil
	}
	folder := "earlier"
	for n := 2; d.Has(folder); n++ {
		folder = fmt.Sprint("earlier-", n)
	}
	for _, name := range names {
		if !d.Has(name) {
			continue
		}
		moved = d.Path(folder)
		if err := os.MkdirAll(moved, 0o700); err != nil {
			return "", err
		}
		if err := os.Rename(d.Path(name), filepath.Join(moved, name)); err != nil {
			return "", err
		}
	}
	return moved, nil
}

// Check returns an error that lists those of the files that may not be replaced. Call it before the first write, so
// that a refusal leaves the folder as it was.
func (d *Dir) Check(names ...string) error {
	const shown = 10
	var refused []string
	for _, name := range names {
		sum, err := checksumOfFile(d.Path(name))
		switch {
		case err != nil:
			return err
		case sum == nothing || d.written.has(name, sum):
			d.checked.Store(name, sum)
		case d.written.lists(name):
			refused = append(refused, d.Path(name)+" has been edited since coursecheck wrote it")
		default:
			refused = append(refused, d.Path(name)+" was not written by coursecheck")
		}
	}
	if len(refused) > shown {
		refused = append(refused[:shown], fmt.Sprintf("and %d more", len(refused)-shown))
	}
	if refused != nil {
		return fmt.Errorf("%w:\n  %s", ErrInTheWay, strings.Join(refused, "\n  "))
	}
	return nil
}

// ErrInTheWay says that a file would have been overwritten.
var ErrInTheWay = errors.New("these files would be overwritten, so move them away or give --out another folder")

// Write writes a file that a rerun could write again, unless that would lose anything.
func (d *Dir) Write(name string, content []byte, perm fs.FileMode) error {
	sum := checksum(sha256.Sum256(content))
	found, err := d.replaceable(name)
	if err != nil || found == sum && len(content) > 0 {
		return err
	}
	if err := d.written.add(name, sum); err != nil {
		return err
	}
	return atomicfile.WriteUnsynced(d.Path(name), content, perm)
}

// ForEach calls write for each position below n, on all cores. Ctrl-C ends it between two calls, and so leaves no
// half-written file.
func ForEach(n int, write func(i int) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return parallel.For(ctx, n, func(_ context.Context, i int) error { return write(i) })
}

// Stream is [Dir.Write] for content that is too large to hold in memory.
func (d *Dir) Stream(name string, perm fs.FileMode, fill func(io.Writer) error) error {
	if _, err := d.replaceable(name); err != nil {
		return err
	}
	return atomicfile.Stream(d.Path(name), perm, func(file *os.File) error {
		hash := sha256.New()
		if err := fill(io.MultiWriter(file, hash)); err != nil {
			return err
		}
		return d.written.add(name, checksum(hash.Sum(nil)))
	})
}

// replaceable returns the checksum of a file that is about to be replaced.
func (d *Dir) replaceable(name string) (checksum, error) {
	if _, checked := d.checked.Load(name); !checked {
		if err := d.Check(name); err != nil {
			return checksum{}, err
		}
	}
	sum, _ := d.checked.LoadAndDelete(name)
	return sum.(checksum), nil
}

// Ignore sees that Git ignores some files, by adding to the folder's .gitignore and keeping what that says.
func (d *Dir) Ignore(names ...string) error {
	path := d.Path(".gitignore")
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	missing := slices.Clone(names)
	for line := range strings.Lines(string(content)) {
		line = strings.TrimRight(line, "\r\n")
		missing = slices.DeleteFunc(missing, func(name string) bool { return name == line })
		if strings.HasPrefix(line, "!") {
			missing = slices.Clone(names) // this line may undo those before it
		}
	}
	if len(missing) == 0 {
		return nil
	}
	if len(content) > 0 && content[len(content)-1] != '\n' {
		content = append(content, '\n')
	}
	return atomicfile.Write(path, append(content, strings.Join(missing, "\n")+"\n"...), 0o666)
}
