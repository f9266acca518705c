package outdir

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
)

func open(t *testing.T, path string) *Dir {
	d := lessons.Must(Open(path, 0o700))
	t.Cleanup(func() { d.Close() })
	return d
}

func read(d *Dir, name string) string { return string(lessons.Must(os.ReadFile(d.Path(name)))) }

func TestOnlyOurOwnFilesAreReplaced(t *testing.T) {
	path := t.TempDir()
	d := open(t, path)
	for _, name := range []string{"kept", "sub/edited"} {
		if err := d.Write(name, []byte("first"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	d.Close()
	os.WriteFile(d.Path("sub/edited"), []byte("mine"), 0o600)
	os.WriteFile(d.Path("foreign"), []byte("mine"), 0o600)

	d = open(t, path)
	if err := d.Write("kept", []byte("second"), 0o600); err != nil || read(d, "kept") != "second" {
		t.Errorf("an untouched file was not replaced: %v", err)
	}
	for name, cause := range map[string]string{"sub/edited": "has been edited", "foreign": "was not written by"} {
		for _, err := range []error{
			d.Check("kept", name, "absent"),
			d.Write(name, []byte("second"), 0o600),
			d.Stream(name, 0o600, func(io.Writer) error { return nil }),
		} {
			if !errors.Is(err, ErrInTheWay) || !strings.Contains(err.Error(), cause) || read(d, name) != "mine" {
				t.Errorf("%s holds %q, and the error is %v", name, read(d, name), err)
			}
		}
	}
}

func TestAnInterruptedRunBlocksNothing(t *testing.T) {
	path := t.TempDir()
	d := open(t, path)
	d.Write("replaced", []byte("first"), 0o600)
	d.Write("about to be", []byte("first"), 0o600)
	d.Write("replaced", []byte("second"), 0o600)
	d.written.add("about to be", checksum{1})
	d.written.file.WriteString("12ab") // half a line
	d.lock.Unlock()

	if err := open(t, path).Check("replaced", "about to be"); err != nil {
		t.Error(err)
	}
}

func TestOneRunAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new")
	first := open(t, path)
	if _, err := Open(path, 0o700); err == nil || !strings.Contains(err.Error(), "another coursecheck") {
		t.Errorf("a second run gets %v", err)
	}
	first.Close()
	if _, err := os.Stat(path); err == nil {
		t.Error("a run that wrote nothing left its folder")
	}
	open(t, path)
}

func TestIgnore(t *testing.T) {
	for before, want := range map[string]string{
		"":               "a\nb\n",
		"*.pyc":          "*.pyc\na\nb\n",
		"b\r\n":          "b\r\na\n",
		"a\nb\n":         "a\nb\n",
		"a\nb\n!*\n#a\n": "a\nb\n!*\n#a\na\nb\n",
	} {
		d := open(t, t.TempDir())
		os.WriteFile(d.Path(".gitignore"), []byte(before), 0o600)
		if err := errors.Join(d.Ignore("a", "b"), d.Ignore("a", "b")); err != nil || read(d, ".gitignore") != want {
			t.Errorf("%q became %q: %v", before, read(d, ".gitignore"), err)
		}
	}
}
