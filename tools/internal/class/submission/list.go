package submission

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
)

// The limits of what is read.
const (
	MaxBytes        = 100 << 20 // of one submission
	MaxArchiveBytes = 4 << 30   // unpacked
	MaxEntries      = 100_000
)

// A file is an entry of a folder or an archive.
type file struct {
	path string // with slashes, from the top of the source
	name string // as the student named it
	size int64
	open func() (io.ReadCloser, error)
}

var errNotRegular = errors.New("a link or special file, which is not followed")

func unopenable(path string, cause error) file {
	return file{path: path, name: filepath.Base(path), open: func() (io.ReadCloser, error) { return nil, cause }}
}

func diskFile(location, path string, info fs.FileInfo) file {
	if !info.Mode().IsRegular() {
		return unopenable(path, errNotRegular)
	}
	open := func() (io.ReadCloser, error) { return os.Open(location) }
	return file{path: path, name: info.Name(), size: info.Size(), open: open}
}

func listFolder(folder string) (files []file) {
	fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		switch {
		case err != nil:
			files = append(files, unopenable(path, err))
		case entry.IsDir() && (isClutter(entry.Name()) || path != "." && isOurs(filepath.Join(folder, path))):
			return fs.SkipDir
		case !isClutter(entry.Name()) && !entry.IsDir():
			files = append(files, diskFile(filepath.Join(folder, path), path, info))
		}
		return nil
	})
	return files
}

// isOurs reports whether a folder is an assignment or holds marks, and so is nobody's work.
func isOurs(folder string) bool {
	return slices.ContainsFunc([]string{".coursecheck", answerkey.File}, func(name string) bool {
		_, err := os.Lstat(filepath.Join(folder, name))
		return err == nil
	})
}

func listArchive(archive io.ReaderAt, size int64) (files []file, err error) {
	r, err := zip.NewReader(archive, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("not a zip archive, or one that is cut short")
	}
	if len(r.File) > MaxEntries {
		return nil, fmt.Errorf("the archive has %d entries, and the limit is %d", len(r.File), MaxEntries)
	}
	var unpacked uint64
	for _, entry := range r.File {
		// The reader fails on an entry that outgrows the size it declares.
		if unpacked += min(entry.UncompressedSize64, MaxArchiveBytes+1); unpacked > MaxArchiveBytes {
			return nil, errors.New("the archive unpacks to more than the limit of 4 GB")
		}
		path := strings.TrimPrefix(strings.ReplaceAll(strings.ToValidUTF8(entry.Name, "\uFFFD"), `\`, "/"), "./")
		parts := strings.Split(path, "/")
		const encrypted = 1
		switch {
		case strings.HasSuffix(path, "/") || entry.Mode().IsDir() || slices.ContainsFunc(parts, isClutter):
		case !entry.Mode().IsRegular():
			files = append(files, unopenable(path, errNotRegular))
		case entry.Flags&encrypted != 0:
			files = append(files, unopenable(path, errors.New("locked with a password")))
		default:
			files = append(files, file{path, parts[len(parts)-1], int64(entry.UncompressedSize64), entry.Open})
		}
	}
	slices.SortStableFunc(files, func(a, b file) int { return cmp.Compare(a.path, b.path) })
	return files, nil
}

// isClutter recognises what systems and editors leave about, such as .ipynb_checkpoints.
func isClutter(name string) bool {
	hidden := strings.HasPrefix(name, ".") && name != "." && name != ".." || strings.HasPrefix(name, "~$")
	return hidden || slices.Contains(strings.Fields("__MACOSX __pycache__ site-packages venv Thumbs.db desktop.ini"), name)
}

// below returns files as seen from outside the folder that holds them.
func below(folder string, files []file) []file {
	for i := range files {
		files[i].path = folder + "/" + files[i].path
	}
	return files
}

// read returns the content of the file. It asks for a byte more than there is, so that an archive verifies its checksum.
func (f file) read() ([]byte, error) {
	stream, err := f.open()
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, cause.Err // the student may read this, and needs no path of the instructor's
	} else if err != nil {
		return nil, err
	}
	defer stream.Close()
	var content bytes.Buffer
	content.Grow(int(f.size) + bytes.MinRead)
	if _, err := content.ReadFrom(io.LimitReader(stream, f.size+1)); err != nil {
		return nil, errors.New("the file is damaged")
	}
	return content.Bytes(), nil
}
