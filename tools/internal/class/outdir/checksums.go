package outdir

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
)

type checksum [sha256.Size]byte

// nothing is the checksum of a file that is absent, or empty as one can be after a power cut.
var nothing = checksum(sha256.Sum256(nil))

var buffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

func checksumOfFile(path string) (checksum, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nothing, nil
	} else if err != nil {
		return nothing, err
	}
	defer file.Close()
	hash, buffer := sha256.New(), buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	_, err = io.CopyBuffer(hash, struct{ io.Reader }{file}, buffer[:]) // a bare file would allocate its own buffer
	return checksum(hash.Sum(nil)), err
}

const checksumsHeader = "coursecheck checksums 1\n"

// checksums is the list of what has been written. Its file has a header, and then a checksum and a name on each line.
// A line is added before its file is replaced, so that after an interrupted run both contents are known as ours.
type checksums struct {
	path string

	mu     sync.Mutex
	byName map[string][]checksum // oldest first
	file   *os.File              // open once a line has been added
}

func readChecksums(path string) (*checksums, error) {
	c := &checksums{path: path, byName: map[string][]checksum{}}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return nil, err
	}
	lines, ok := strings.CutPrefix(strings.ReplaceAll(string(content), "\r\n", "\n"), checksumsHeader)
	if !ok {
		return nil, fmt.Errorf("%s is damaged, or from a newer coursecheck: delete it, which loses nothing", path)
	}
	for line := range strings.Lines(lines) {
		digits, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if sum, err := hex.DecodeString(digits); err == nil && len(sum) == sha256.Size {
			c.byName[name] = append(c.byName[name], checksum(sum))
		}
	}
	return c, nil
}

func (c *checksums) empty() bool { return len(c.byName) == 0 }

func (c *checksums) lists(name string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.byName[name] != nil
}

func (c *checksums) has(name string, sum checksum) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Contains(c.byName[name], sum)
}

func (c *checksums) add(name string, sum checksum) (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.file == nil {
		if err := c.rewrite(); err != nil {
			return err
		}
		if c.file, err = os.OpenFile(c.path, os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return err
		}
	}
	c.byName[name] = append(c.byName[name], sum)
	_, err = fmt.Fprintf(c.file, "%x %s\n", sum[:], name)
	return err
}

// rewrite keeps the file from growing without end. It keeps a few checksums for each name, since the last ones may be
// of writes that failed, as they do on Windows while a spreadsheet has the file open.
func (c *checksums) rewrite() error {
	const kept = 4
	content := []byte(checksumsHeader)
	for _, name := range slices.Sorted(maps.Keys(c.byName)) {
		sums := slices.Compact(c.byName[name])
		c.byName[name] = sums[max(0, len(sums)-kept):]
		for _, sum := range c.byName[name] {
			content = fmt.Appendf(content, "%x %s\n", sum[:], name)
		}
	}
	return atomicfile.Write(c.path, content, 0o600)
}

func (c *checksums) close() error {
	if c.file == nil {
		return nil
	}
	return c.file.Close()
}
