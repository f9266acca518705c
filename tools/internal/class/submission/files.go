package submission

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"golang.org/x/text/encoding/htmlindex"
)

var errTooLarge = errors.New("the submission is larger than the limit of 100 MB")

// readFiles reads all of a student's files as one submission. What a file named
// answers says counts before what the others say.
func (r Reader) readFiles(files []file) (s Submission) {
	defer func(files []file) {
		var contents []string
		for _, f := range files {
			content, _ := f.read(min(f.size, MaxBytes))
			contents = append(contents, digest(string(content)))
		}
		s.Digest = digest(slices.Sorted(slices.Values(contents))...)
	}(files)
	files, problems, err := unpack(files)
	if err != nil {
		return Submission{Problem: err.Error()}
	}
	codePage, _ := htmlindex.Get(r.Encoding) // none, if there is no name
	all := answer.NewSheet(r.Questions)
	var skipped, unfilled []string
	for _, f := range files {
		name := strings.ToLower(f.name)
		if isDocument(name) {
			all.MayContinueIn(f.name)
		}
		if !mayHoldAnswers(name) && !isRenamedNotebook(f) {
			skipped = append(skipped, fmt.Sprintf("%.60s", f.name))
			continue
		}
		content, err := f.read(f.size)
		own := answer.NewSheet(r.Questions)
		if err == nil {
			err = own.ScanFile(name, content, codePage)
		}
		if errors.Is(err, answer.ErrUnfilled) { // which is no news beside a notebook that has the answers
			unfilled = append(unfilled, fmt.Sprintf("%.60s: %v", f.name, err))
		} else if err != nil {
			problems = append(problems, fmt.Sprintf("%.60s: %.200s", f.name, err))
		}
		all.Merge(own, strings.HasPrefix(name, "answer") && path.Ext(name) != ".ipynb")
	}
	if !all.Empty() {
		return Submission{Answers: all.Answers(), Notes: firstFew(problems)}
	}
	problems = firstFew(append(problems, unfilled...))
	if len(skipped) > 0 {
		problems = append(problems, "only text files and notebooks are read, not "+strings.Join(firstFew(skipped), ", "))
	}
	if len(problems) == 0 {
		return Submission{Problem: "there is no file in it"}
	}
	return Submission{Problem: strings.Join(problems, "; ")}
}

func digest(parts ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))
}

func firstFew(texts []string) []string {
	const few = 5
	return texts[:min(len(texts), few)]
}

// mayHoldAnswers leaves out code, data and the task, whose text could pass for answers.
func mayHoldAnswers(name string) bool {
	switch path.Ext(name) {
	case "", ".txt", ".text", ".md", ".out", ".log", ".ipynb":
		return true
	case ".json":
		return name != "variant.json"
	}
	return name == "text.html" || name == "onlinetext.html"
}

func isDocument(name string) bool {
	return slices.Contains([]string{".ipynb", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages"}, path.Ext(name))
}

func isRenamedNotebook(f file) bool {
	const enough = 4096
	start, _ := f.read(min(f.size, enough))
	return notebook.Resembles(start)
}

// unpack replaces a student's own zips with their entries, one level deep.
func unpack(files []file) (unpacked []file, problems []string, err error) {
	if totalSize(files) > MaxBytes {
		return nil, nil, errTooLarge
	}
	for _, f := range files {
		if !strings.EqualFold(path.Ext(f.name), ".zip") {
			unpacked = append(unpacked, f)
			continue
		}
		var entries []file
		content, err := f.read(f.size)
		if err == nil {
			entries, err = listArchive(bytes.NewReader(content), int64(len(content)))
		}
		if err != nil {
			problems = append(problems, fmt.Sprintf("%.60s: %v", f.name, err))
		}
		if unpacked = append(unpacked, entries...); len(unpacked) > MaxEntries {
			return nil, nil, fmt.Errorf("the submission has more than the limit of %d files", MaxEntries)
		}
	}
	if totalSize(unpacked) > MaxBytes {
		return nil, nil, errTooLarge
	}
	return unpacked, problems, nil
}

func totalSize(files []file) (size int64) {
	for _, f := range files {
		size += f.size
	}
	return size
}
