package kernel

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// What the code does not name is copied only up to these limits, since a notebook may lie in a folder of any
// size. The rest is linked, and the Python half refuses to write through the links.
const (
	mostUnnamedBytes = 16 << 20
	mostUnnamedFiles = 500
)

// mostDepth ends a walk that links have made endless.
const mostDepth = 20

// A scratchCopy is a copy of the part of a course that a notebook can reach.
type scratchCopy struct {
	Top     string   `json:"scratch"`
	Folder  string   `json:"folder"`  // the copy of the notebook's own folder
	Protect []string `json:"protect"` // the notebook's real folder, and the course's

	// Mirror is the copy of the folder Original, which is the highest that the notebook reaches.
	Original, Mirror string `json:"-"`

	code         string // of the notebook and its neighbouring modules
	bytes, files int64  // that may still be copied without being named
}

// A climb is a way up through the folders: ../.., os.path.join("..", ".."), os.pardir or Path.cwd().parent.
var (
	climb  = regexp.MustCompile(`(?:(?:\.\.[/\\]|["']\.\.["']|pardir|\.parents?\b|dirname\()[\s,/\\"'.]{0,4}?)+|cd \.\.`)
	oneUp  = regexp.MustCompile(`\.\.|pardir|parent|dirname`)
	hidden = regexp.MustCompile(`^\.|^(__pycache__|node_modules|venv)$|\.ipynb$`)
)

// newScratch copies the notebook's folder, and as many of the folders above it as its code climbs into. The
// caller removes Top, even after an error.
func newScratch(inside string, job Job) (s *scratchCopy, err error) {
	s = &scratchCopy{bytes: mostUnnamedBytes, files: mostUnnamedFiles}
	if s.Top, err = os.MkdirTemp(inside, "run"); err != nil {
		return s, err
	}
	folder, err := realPath(filepath.Dir(job.Notebook))
	if err != nil {
		return s, err
	}
	if s.Top, err = realPath(s.Top); err != nil {
		return s, err
	}
	s.code = reachableCode(folder, job.Cells)
	levels := 0
	for _, found := range climb.FindAllString(s.code, -1) {
		levels = max(levels, len(oneUp.FindAllString(found, -1)))
	}

	// The whole path is repeated, so that a climb that we did not foresee still ends in the scratch folder.
	mirror := func(path string) string { return filepath.Join(s.Top, path[len(filepath.VolumeName(path)):]) }
	s.Folder, s.Original, s.Protect = mirror(folder), folder, []string{folder}
	if course, err := realPath(job.Course); job.Course != "" && err == nil {
		s.Protect = append(s.Protect, course)
	}
	err = s.copyFolder(folder, s.Folder, 0)
	for ; err == nil && levels > 0 && s.Original != filepath.Dir(s.Original); levels-- {
		s.Original = filepath.Dir(s.Original)
		err = s.copyFolder(s.Original, mirror(s.Original), 0)
	}
	s.Mirror = mirror(s.Original)
	return s, err
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// reachableCode returns the cells' code, followed by that of the modules in the folder that they name.
func reachableCode(folder string, cells []Cell) string {
	var code strings.Builder
	for _, cell := range cells {
		code.WriteString(cell.Code + "\n")
		for _, value := range cell.Set {
			code.WriteString(value + "\n")
		}
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if module, isModule := strings.CutSuffix(entry.Name(), ".py"); isModule && strings.Contains(code.String(), module) {
			text, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
			code.Write(text)
		}
	}
	return code.String()
}

// copyFolder copies what the code names, and what else fits in the limits. It links the rest. An entry that
// cannot be read is left out, as the notebook could not read it either.
func (s *scratchCopy) copyFolder(from, to string, depth int) error {
	if err := os.MkdirAll(to, 0o777); err != nil {
		return err
	}
	entries, _ := os.ReadDir(from)
	for _, entry := range entries {
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		info, err := os.Stat(source)
		if _, copied := os.Lstat(target); err != nil || copied == nil || strings.HasPrefix(s.Top, source+"/") {
			continue
		}
		switch {
		case !s.copies(info, from) || depth == mostDepth:
			err = link(source, target, info)
		case info.IsDir():
			err = s.copyFolder(source, target, depth+1)
		default:
			err = copyFile(source, target, info)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copies decides whether to copy an entry of a folder. Above the notebook's folder only named ones are copied.
func (s *scratchCopy) copies(info fs.FileInfo, folder string) bool {
	switch {
	case !info.IsDir() && !info.Mode().IsRegular():
		return false
	case strings.Contains(s.code, info.Name()):
		return true
	case hidden.MatchString(info.Name()) || folder == s.Original && folder != s.Protect[0]:
		return false
	case s.files == 0 || info.Size() > s.bytes:
		return false
	}
	s.files, s.bytes = s.files-1, s.bytes-info.Size()
	return true
}

// link makes a symbolic link. Windows may allow none, and then a file is copied after all.
func link(source, target string, info fs.FileInfo) error {
	if os.Symlink(source, target) == nil || !info.Mode().IsRegular() {
		return nil
	}
	return copyFile(source, target, info)
}

func copyFile(source, target string, info fs.FileInfo) error {
	from, err := os.Open(source)
	if err != nil {
		return nil
	}
	defer from.Close()
	to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return cmp.Or(err, to.Close())
}
