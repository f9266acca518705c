package answerkey

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
)

// File is the key's name in an assignment's folder. It holds JSON: a header on
// the first line, and then a line for each student.
const File = "key.jsonl"

const format = 1

// ErrNoKey says that a folder is not an assignment.
var ErrNoKey = errors.New("has no " + File + ": name the folder that assign wrote")

type header struct {
	Format   int `json:"format"`
	Students int `json:"students"` // This shows up a key that was cut at the end of a line.
	*Key
}

// Open reads the key of the assignment in a folder.
func Open(folder string) (*Key, error) {
	file, err := os.Open(filepath.Join(folder, File))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s %w", folder, ErrNoKey)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return Decode(file.Name(), file)
}

// Decode reads what [Key.Encode] writes. The name is for its errors.
func Decode(name string, r io.Reader) (*Key, error) {
	decoder, h := json.NewDecoder(r), header{Key: &Key{}}
	damaged := func(line int, cause error) (*Key, error) {
		return nil, fmt.Errorf("%s:%d: the key is damaged (%v): restore it from a backup", name, line, cause)
	}
	switch err := decoder.Decode(&h); {
	case h.Format > format:
		return nil, fmt.Errorf("%s has format %d, and this coursecheck reads format %d: use a newer one",
			name, h.Format, format)
	case err != nil:
		return damaged(1, err)
	case h.Format != format || len(h.Questions) == 0 || !h.answered(h.Published):
		return damaged(1, errors.New("the header is incomplete"))
	}
	for decoder.More() || len(h.Entries) < h.Students {
		var e Entry
		if err := decoder.Decode(&e); err != nil {
			return damaged(len(h.Entries)+2, err)
		}
		unnamed := slices.ContainsFunc(e.Wrong, func(w Way) bool { return len(w.Detours) == 0 })
		if e.ID == "" || len(e.Honest) == 0 || unnamed || !h.answered(e.Honest) || !h.answered(e.Wrong) {
			return damaged(len(h.Entries)+2, errors.New("the entry is incomplete"))
		}
		for i, way := range e.Wrong {
			e.Wrong[i].Answers = slices.Clone(way.Answers) // Decoding leaves up to half of each slice unused.
		}
		h.Entries = append(h.Entries, e)
	}
	h.Language = h.Language.Complete()
	return h.Key, nil
}

func (k *Key) answered(ways []Way) bool {
	return !slices.ContainsFunc(ways, func(w Way) bool { return len(w.Answers) != len(k.Questions) })
}

// Save writes the key into a folder, for its owner alone to read.
func (k *Key) Save(folder string) error {
	return atomicfile.Stream(filepath.Join(folder, File), 0o600, func(file *os.File) error { return k.Encode(file) })
}

// Encode writes what [Open] reads.
func (k *Key) Encode(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	if err := encoder.Encode(header{format, len(k.Entries), k}); err != nil {
		return err
	}
	for _, e := range k.Entries {
		if err := encoder.Encode(e); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
