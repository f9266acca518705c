package submission

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"golang.org/x/text/encoding/htmlindex"
)

var errTooLarge = errors.New("the submission is larger than the limit of 100 MB")

// readFiles reads all of a student's files as one submission. A file that could hold answers but was not read casts
// doubt on the answers in the others.
func (r Reader) readFiles(files []file) Submission {
	files, err := unpack(files)
	if err != nil {
		return Submission{Problem: err.Error(), Digest: digest(err.Error())}
	}
	codePage, _ := htmlindex.Get(r.Encoding) // none, if there is no name
	sheet := r.newSheet()
	var digests, unread, empty []string
	for _, f := range files {
		content, err := f.read()
		if digests = append(digests, fmt.Sprintf("%x", sha256.Sum256(content))); err == nil {
			err = sheet.ScanFile(f.name, content, codePage)
		}
		if _, known := errors.AsType[answer.NoAnswersError](err); known {
			empty = append(empty, fmt.Sprintf("%.60s: %.200s", f.name, err))
		} else if err != nil {
			sheet.MayContinueIn(f.name)
			unread = append(unread, fmt.Sprintf("%.60s: %.200s", f.name, err))
		}
	}
	s := Submission{Digest: digest(slices.Sorted(slices.Values(digests))...)}
	if sheet.Empty() {
		s.Problem = cmp.Or(strings.Join(firstFew(append(unread, empty...)), "; "), "there is no file in it")
		return s
	}
	s.Answers, s.Doubts = sheet.Answers(), firstFew(sheet.Doubts())
	for _, problem := range firstFew(unread) {
		s.Doubts = append(s.Doubts, "a file that could hold answers was not read: "+problem)
	}
	return s
}

// digest returns 16 hexadecimal digits that stand for some texts.
func digest(parts ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))
}

// firstFew keeps a list of messages short enough to read.
func firstFew(texts []string) []string {
	const few = 5
	return slices.Clip(texts[:min(len(texts), few)])
}

// unpack replaces a student's own zips with their entries, one level deep.
func unpack(files []file) (unpacked []file, err error) {
	if totalSize(files) > MaxBytes {
		return nil, errTooLarge
	}
	for _, f := range files {
		if !strings.EqualFold(path.Ext(f.name), ".zip") {
			unpacked = append(unpacked, f)
			continue
		}
		var entries []file
		content, err := f.read()
		if err == nil {
			entries, err = listArchive(bytes.NewReader(content), int64(len(content)))
		}
		if err != nil {
			entries = []file{unopenable(f.name, err)}
		}
		if unpacked = append(unpacked, entries...); len(unpacked) > MaxEntries {
			return nil, fmt.Errorf("the submission has more than the limit of %d files", MaxEntries)
		}
	}
	if totalSize(unpacked) > MaxBytes {
		return nil, errTooLarge
	}
	return unpacked, nil
}

func totalSize(files []file) (size int64) {
	for _, f := range files {
		size += f.size
	}
	return size
}
