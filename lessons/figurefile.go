package lessons

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
)

const (
	figuresSignature = "coursecheck figures"
	figuresVersion   = 1
)

// FiguresHeader is the first line of a figures file.
var FiguresHeader = fmt.Sprint(figuresSignature, " ", figuresVersion)

// The comments with which a drafted file says where the figures below them were read.
const (
	SourceMark = "# From %q."
	CellMark   = "# In the cell %q."
)

// ParseFigures reads a figures file, whose name goes into errors. Each line is
//
//	PRINTED RESULT [np.round] [erratum: CAUSE]
//	[PRINTED ...] RESULT [np.round]
//	PRINTED illustrative: CAUSE
//	## SECTION
//	# COMMENT
func ParseFigures(name string, text []byte) (figures []Figure, err error) {
	at := Figure{Source: &Source{}} // where the next figure stands
	for i, line := range strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n") {
		at.Line = i + 1
		switch line = strings.TrimSpace(line); {
		case i == 0:
			err = golden.CheckSignature(line, figuresSignature, figuresVersion)
		case strings.HasPrefix(line, "##"):
			at.Section = strings.TrimSpace(line[2:])
		case strings.HasPrefix(line, "#"):
			at.readMark(line)
		case strings.HasPrefix(line, "["):
			var elements []Figure
			elements, err = at.parseArray(line)
			figures = append(figures, elements...)
		case line != "":
			figure := at
			err = figure.parse(line)
			figures = append(figures, figure)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	return figures, nil
}

// readMark takes the document or the cell from a comment that names one.
func (f *Figure) readMark(comment string) {
	var name string
	if _, err := fmt.Sscanf(comment, SourceMark, &name); err == nil {
		f.Source, f.Cell = &Source{Name: name}, ""
	} else if _, err := fmt.Sscanf(comment, CellMark, &name); err == nil {
		f.Cell, f.Source.Cells = name, append(f.Source.Cells, name)
	}
}

func (f *Figure) parse(line string) (err error) {
	if line, err = f.parsePrinted(line); err != nil {
		return err
	}
	if cause, found := strings.CutPrefix(line, "illustrative:"); found {
		f.Illustrative, err = stated(cause)
		return err
	}
	line, cause, isErratum := strings.Cut(line, "erratum:")
	if isErratum {
		if f.Erratum, err = stated(cause); err != nil {
			return err
		}
	}
	line, numPy := strings.CutSuffix(strings.TrimSpace(line), "np.round")
	if f.Number != nil {
		f.Number.NumPy = numPy
	}
	f.Ref, err = golden.ParseRef(strings.TrimSpace(line))
	return err
}

// parsePrinted reads the figure at the start of a line, and returns the rest.
func (f *Figure) parsePrinted(line string) (rest string, err error) {
	f.Text = strings.Fields(line)[0]
	if line[0] == '"' {
		if f.Text, err = strconv.QuotedPrefix(line); err != nil {
			return "", errors.New("a quotation is not closed")
		}
	} else if f.Text != "true" && f.Text != "false" {
		number, err := ParsePrinted(f.Text)
		if err != nil {
			return "", err
		}
		f.Number = &number
	}
	return strings.TrimSpace(line[len(f.Text):]), nil
}

func stated(cause string) (string, error) {
	if cause = strings.TrimSpace(cause); cause == "" {
		return "", errors.New("the cause is missing after the colon")
	}
	return cause, nil
}
