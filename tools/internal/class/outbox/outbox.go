// Package outbox packs each student's files so that they can reach a whole
// class: a zip for each, a table for a mail merge, and one zip for Moodle.
package outbox

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
)

// What an [Batch] holds.
const (
	ZipFolder = "send"
	MailMerge = "mail-merge.csv"
	MoodleZip = "moodle-feedback.zip"
)

// A File is an entry of a zip.
type File struct {
	Name       string
	Data       []byte
	Executable bool
}

// Zip returns an archive of files.
func Zip(files ...File) ([]byte, error) {
	var archive bytes.Buffer
	w := newWriter(&archive)
	for _, file := range files {
		header := &zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(0o644)
		if file.Executable {
			header.SetMode(0o755)
		}
		entry, err := w.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(file.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}

// An Batch is a folder of things to send.
type Batch struct {
	Folder string
	Perm   fs.FileMode
}

// Path returns where a student's zip lies.
func (o Batch) Path(s roster.Student) string {
	return filepath.Join(o.Folder, ZipFolder, s.Folder()+".zip")
}

// Pack writes a student's zip.
func (o Batch) Pack(s roster.Student, files ...File) error {
	archive, err := Zip(files...)
	if err != nil {
		return err
	}
	return atomicfile.Write(o.Path(s), archive, o.Perm)
}

// Address writes the mail-merge table for students whose zips are packed and,
// if any of them is on Moodle, the zip that it takes as feedback files.
func (o Batch) Address(students []roster.Student, subject string) (moodle bool, err error) {
	if o.Folder, err = filepath.Abs(o.Folder); err != nil { // a mail program has a working directory of its own
		return false, err
	}
	rows := [][]string{{"id", "name", "email", "subject", "attachment"}}
	for _, s := range students {
		rows = append(rows, []string{s.ID, s.Name, s.Email, subject, o.Path(s)})
	}
	if err := atomicfile.Write(filepath.Join(o.Folder, MailMerge), spreadsheet.CSV(rows), o.Perm); err != nil {
		return false, err
	}
	students = slices.DeleteFunc(slices.Clone(students), func(s roster.Student) bool { return s.Moodle == "" })
	if len(students) == 0 {
		return false, nil
	}
	return true, atomicfile.Stream(filepath.Join(o.Folder, MoodleZip), o.Perm, func(file *os.File) error {
		w := zip.NewWriter(file)
		for _, s := range students {
			if err := o.copyForMoodle(w, s); err != nil {
				return fmt.Errorf("%s: %w", o.Path(s), err)
			}
		}
		return w.Close()
	})
}

// copyForMoodle names the folder as Moodle's download does. Moodle takes what
// follows the first underscore for the number, so the name must have none.
func (o Batch) copyForMoodle(w *zip.Writer, s roster.Student) error {
	own, err := zip.OpenReader(o.Path(s))
	if err != nil {
		return err
	}
	defer own.Close()
	name := strings.ReplaceAll(roster.Student{ID: cmp.Or(s.Name, "Participant")}.Folder(), "_", " ")
	for _, file := range own.File {
		file.Name = fmt.Sprintf("%.60s_%s_assignsubmission_file_/%s", name, s.Participant(), file.Name)
		file.Flags |= utf8Flag
		if err := w.Copy(file); err != nil {
			return err
		}
	}
	return nil
}

const utf8Flag = 0x800
