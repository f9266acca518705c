package answer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/tools/internal/class/starter"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrUnfilled says that a text is sound, but has no answer in it.
var ErrUnfilled = errors.New("no answer is filled in")

// A NoAnswersError is about a file that is known to hold no answers. Any other error means that it could hold some.
type NoAnswersError struct{ error }

// Unwrap returns the cause.
func (e NoAnswersError) Unwrap() error { return e.error }

var (
	// handedOut are the files that a student gets, other than the one to fill in.
	handedOut = []string{"task.html", "variant.json", "data.csv"}

	// textFiles are the extensions of plain text. An .ipynb that is no JSON is a text file that was renamed.
	textFiles = []string{"", ".txt", ".text", ".md", ".qmd", ".out", ".log", ".json", ".ipynb"}

	// byProducts are the extensions of the code, data, models and plots that solving a task leaves.
	byProducts = strings.Fields(`.py .pyc .r .jl .sh .sql .toml .yml .yaml .ini .cfg .lock
		.csv .tsv .parquet .feather .npy .npz .pkl .pickle .joblib .h5 .pt .png .svg`)

	// answersName matches the name of a file that is meant to hold answers, whatever its kind.
	answersName = regexp.MustCompile(`answer|відповід|ответ|screen|знімок|снимок`)

	// pythonCode matches a line that shows a text to be a program.
	pythonCode = regexp.MustCompile(`(?m)^(import \w+|from [\w.]+ import )`)
)

// ScanFile reads a text file, a Word document, a page of typed text or a notebook. The error says why it gives no
// answers. The code page is for plain text that is neither UTF-8 nor has a byte order mark.
func (s *Sheet) ScanFile(name string, content []byte, codePage encoding.Encoding) error {
	s.files++
	found, strays := s.count(), s.strayNumbers
	err := s.scanFile(fmt.Sprintf("%.60s", name), strings.ToLower(name), content, codePage)
	switch {
	case s.count() > found:
		return nil
	case err == nil && s.strayNumbers > strays && answersName.MatchString(strings.ToLower(name)):
		return fmt.Errorf("it has numbers, but no line has a question's name, as in %s = VALUE", s.questions[0].Name)
	case err == nil:
		return NoAnswersError{fmt.Errorf("%w, as a line such as %s = VALUE", ErrUnfilled, s.questions[0].Name)}
	}
	return err
}

// MayContinueIn names a file that came with the answers. An answer that is
// not found then needs a person, who may find it there.
func (s *Sheet) MayContinueIn(document string) { s.document = cmp.Or(s.document, document) }

func (s *Sheet) scanFile(place, name string, content []byte, codePage encoding.Encoding) error {
	const notRead = "answers are read from text files, notebooks and .docx only"
	extension := path.Ext(name)
	switch {
	case slices.Contains(handedOut, name):
		return NoAnswersError{errors.New("this is one of the files that were handed out")}
	case name == "requirements.txt":
		return NoAnswersError{errors.New("this is a list of packages")}
	case len(bytes.TrimSpace(content)) == 0:
		return NoAnswersError{errors.New("the file is empty")}
	case notebook.Resembles(content), extension == ".ipynb" && bytes.TrimSpace(content)[0] == '{':
		book, err := notebook.Parse(content)
		if err != nil {
			return err
		}
		return s.scanNotebook(place, book)
	case extension == ".docx":
		s.MayContinueIn(place)
		text, err := wordText(content)
		s.scanWritten(text, origin{prose, place})
		return err
	case name == "text.html" || name == "onlinetext.html": // Canvas and Moodle write UTF-8
		if bytes.Contains(content, []byte("<img")) {
			s.MayContinueIn(place)
		}
		s.scanWritten(pageText(string(content)), origin{typed, place})
		return nil
	case slices.Contains(textFiles, extension):
		return s.scanPlainText(place, extension, content, codePage)
	case slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xls"}, extension) && answersName.MatchString(name):
		text, err := tableText(place, content)
		s.scan(text, origin{typed, place})
		return err
	}
	s.MayContinueIn(place)
	if extension == ".py" {
		if book, err := notebook.ParseText(extension, content); err == nil {
			return s.scanNotebook(place, book)
		}
	}
	if slices.Contains(byProducts, extension) && !answersName.MatchString(name) {
		return NoAnswersError{errors.New(notRead)}
	}
	return errors.New(notRead)
}

func (s *Sheet) scanPlainText(place, extension string, content []byte, codePage encoding.Encoding) error {
	if codePage == nil || utf8.Valid(content) {
		codePage = unicode.UTF8
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(codePage.NewDecoder()), content)
	text := string(decoded)
	switch {
	case err != nil:
		return err
	case strings.Contains(text, "\x00") || strings.HasPrefix(text, `{\rtf`):
		return errors.New("this is not plain text")
	}
	if book, err := notebook.ParseText(".py", decoded); err == nil {
		return s.scanNotebook(place, book)
	}
	switch extension {
	case ".out", ".log", ".json":
		s.MayContinueIn(place)
		s.scan(text, origin{printed, place})
	case ".md", ".qmd":
		s.MayContinueIn(place)
		s.scan(text, origin{prose, place})
	default:
		s.scanWritten(text, origin{typed, place})
	}
	return nil
}

// scanWritten reads a text in which nothing sets code apart, so that an assignment looks like an answer.
func (s *Sheet) scanWritten(text string, from origin) {
	before := s.count()
	if s.scan(text, from); s.count() > before && pythonCode.MatchString(text) {
		s.doubts = append(s.doubts,
			fmt.Sprintf("%s has code in it, so a variable may have been taken for an answer", from.place))
	}
}

// writeFile matches the first line of a cell that saves the rest of itself as a text file.
var writeFile = regexp.MustCompile(`^\s*%%(writefile|file)\b.*\.(txt|md)['"]?\s*\n`)

// scanNotebook reads the text cells and the stored output. Its error explains a notebook that gave no answer.
func (s *Sheet) scanNotebook(place string, book *notebook.Notebook) error {
	if !starter.Untouched(book) { // which may come beside answers.txt, in the folder that was handed out
		s.MayContinueIn(place)
	}
	stopped := ""
	for _, cell := range book.Cells {
		place, source := fmt.Sprintf("cell %d of %s", cell.Number, place), cell.Source.String()
		if cell.Kind != notebook.Code {
			s.scan(source, origin{prose, place})
		} else if magic := writeFile.FindString(source); magic != "" {
			s.scan(source[len(magic):], origin{typed, place})
		}
		for _, output := range cell.Outputs {
			if output.Kind == notebook.Error {
				stopped = fmt.Sprintf("; cell %d stopped with %.80q", cell.Number, output.Text.String())
			} else {
				s.scan(outputText(output), origin{printed, place})
			}
		}
	}
	if book.NeverRun() {
		return NoAnswersError{errors.New("the notebook was never run, or its output was cleared")}
	}
	return NoAnswersError{fmt.Errorf("the notebook's output has no line such as %s = VALUE%s",
		s.questions[0].Name, stopped)}
}

func outputText(output notebook.Output) string {
	text := output.Text.String()
	switch {
	case output.Markdown.String() != "":
		return output.Markdown.String()
	case output.HTML.String() != "" && (text == "" || text[0] == '<'): // the text only names the object
		return pageText(output.HTML.String())
	case output.Kind == notebook.Result && strings.HasPrefix(text, "'"): // a string, as Python shows one
		return strings.ReplaceAll(strings.Trim(text, "'"), `\n`, "\n")
	}
	return text
}
