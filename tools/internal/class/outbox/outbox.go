// Package outbox packs each student's files so that they can reach a whole class: a zip for each, a table for a mail
// merge, and one zip for Moodle.
package outbox

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/coursecheck/coursecheck/tools/internal/class/outdir"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
)

// The files of a [Batch].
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

// Every entry has this date, so that the same files give the same archive and a rerun need not write it again.
var entryDate = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Zip returns an archive of files.
func Zip(files ...File) ([]byte, error) {
	var archive bytes.Buffer
	w := newWriter(&archive)
	for _, file := range files {
		header := &zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: entryDate}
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

// A Batch is a folder of things to send.
type Batch struct {
	Dir  *outdir.Dir
	Perm fs.FileMode
}

// ZipName returns the name of a student's zip within a batch's folder.
func ZipName(s roster.Student) string { return ZipFolder + "/" + s.Folder() + ".zip" }

// Pack writes a student's zip.
func (b Batch) Pack(s roster.Student, files ...File) error {
	archive, err := Zip(files...)
	if err != nil {
		return err
	}
	return b.Dir.Write(ZipName(s), archive, b.Perm)
}

// Address writes the mail-merge table for students whose zips are packed. If any of them is on Moodle, it also writes
// the zip that Moodle takes as feedback files.
func (b Batch) Address(students []roster.Student, subject string) (moodle bool, err error) {
	folder, err := filepath.Abs(b.Dir.Path(".")) // a mail program has a working directory of its own
	if err != nil {
		return false, err
	}
	rows := [][]string{{"id", "name", "email", "subject", "attachment"}}
	for _, s := range students {
		rows = append(rows, []string{s.ID, s.Name, s.Email, subject, filepath.Join(folder, ZipName(s))})
	}
	if err := b.Dir.Write(MailMerge, spreadsheet.CSV(rows), b.Perm); err != nil {
		return false, err
	}
	students = slices.DeleteFunc(slices.Clone(students), func(s roster.Student) bool { return s.Moodle == "" })
	if len(students) == 0 {
		return false, nil
	}
	return true, b.Dir.Stream(MoodleZip, b.Perm, func(archive io.Writer) error {
		w := zip.NewWriter(archive)
		for _, s := range students {
			if err := b.copyForMoodle(w, s); err != nil {
				return fmt.Errorf("%s: %w", b.Dir.Path(ZipName(s)), err)
			}
		}
		return w.Close()
	})
}

// copyForMoodle puts a student's files in a folder named as in Moodle's download. Moodle takes what follows the first
// underscore for the participant's number, so the student's name must have none.
func (b Batch) copyForMoodle(w *zip.Writer, s roster.Student) error {
	const utf8Flag = 0x800 // says that an entry's name is UTF-8
	own, err := zip.OpenReader(b.Dir.Path(ZipName(s)))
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
