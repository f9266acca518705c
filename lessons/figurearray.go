package lessons

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	// arrayToken matches a bracket or an element, with the spaces and commas before it.
	arrayToken = regexp.MustCompile(`^[\s,]*([][]|"(?:[^"\\]|\\.)*"|'[^']*'|[^][\s,]+)`)
	// barePoint matches the point that NumPy leaves in 1. and 1.e-03.
	barePoint = regexp.MustCompile(`\.(e|$)`)
)

// parseArray reads a line that starts with a whole vector or matrix, as Python prints it: [0.81, 0.79] or
// [[50 0] [3 47]]. It returns a figure for each element, tied to the cell that [Run.Record] gives that element.
func (f Figure) parseArray(line string) (figures []Figure, err error) {
	rows, isMatrix, rest, err := splitArray(line)
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return nil, errors.New("the rows of the matrix differ in length")
		}
		for j, element := range row {
			figure := f
			if err := figure.parse(element + " " + rest); err != nil {
				return nil, err
			}
			switch {
			case figure.Erratum != "":
				return nil, errors.New("to mark an erratum in an array, give each of its elements a line")
			case figure.Ref.Column != "":
				return nil, fmt.Errorf("an array stands for a whole result, so write %s alone", figure.Ref.Result)
			case figure.Illustrative != "":
			case isMatrix:
				figure.Ref.Row, figure.Ref.Column = strconv.Itoa(i), strconv.Itoa(j)
			default:
				figure.Ref.Row, figure.Ref.Column = strconv.Itoa(i), valueColumn
			}
			figures = append(figures, figure)
		}
	}
	if len(figures) == 0 {
		return nil, errors.New("the array is empty")
	}
	figures[0].shape = [2]int{len(rows), len(rows[0])}
	return figures, nil
}

// splitArray returns the elements of the array at the start of a line, and the rest of the line. A vector has one
// element in each row.
func splitArray(line string) (rows [][]string, isMatrix bool, rest string, err error) {
	for depth := 0; ; {
		match := arrayToken.FindStringSubmatch(line)
		if match == nil {
			return nil, false, "", errors.New("a bracket is not closed")
		}
		line = line[len(match[0]):]
		switch token := match[1]; {
		case token == "]" && depth == 1:
			return rows, isMatrix, line, nil
		case token == "]":
			depth--
		case token == "[" && depth == 0:
			depth++
		case token == "[" && depth == 1 && (isMatrix || rows == nil):
			depth, isMatrix, rows = 2, true, append(rows, nil)
		case token != "[" && depth == 2:
			rows[len(rows)-1] = append(rows[len(rows)-1], respell(token))
		case token != "[" && !isMatrix:
			rows = append(rows, []string{respell(token)})
		default:
			return nil, false, "", errors.New("an array must be a vector or a matrix")
		}
	}
}

// respell turns an element as Python prints it into a figure.
func respell(element string) string {
	switch {
	case element == "True" || element == "False":
		return strings.ToLower(element)
	case element[0] == '\'':
		return strconv.Quote(strings.Trim(element, "'"))
	case element[0] == '"':
		return element
	}
	return barePoint.ReplaceAllString(element, "$1")
}
