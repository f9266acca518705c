package workbook

import (
	"bytes"
	"math"
	"strconv"
	"strings"
)

// richText joins the runs of a string, without its phonetic guide.
func (e *elements) richText() string {
	var text strings.Builder
	for name := range e.children {
		switch name {
		case "t":
			text.Write(e.text())
		case "r":
			for name := range e.children {
				if name == "t" {
					text.Write(e.text())
				}
			}
		}
	}
	return unescape(text.String())
}

// unescape restores the characters that XML cannot hold, written as _x000D_.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, "_x")
		if plain.WriteString(before); !found {
			return plain.String()
		}
		if text = after; len(after) > 4 && after[4] == '_' {
			if code, err := strconv.ParseUint(after[:4], 16, 16); err == nil {
				plain.WriteRune(rune(code))
				text = after[5:]
				continue
			}
		}
		plain.WriteString("_x")
	}
}

func (book *xlsx) readShared(e *elements) {
	e.enterRoot()
	for name := range e.children {
		if name == "si" {
			if book.shared = append(book.shared, e.richText()); len(book.shared) > book.limits.Cells {
				e.err = ErrCells
			}
		}
	}
}

func (book *xlsx) readSheet(e *elements, g *grid) {
	e.enterRoot()
	for name := range e.children {
		if name != "sheetData" {
			continue
		}
		row := 0 // rows and cells without an address follow the one before
		for range e.children {
			if number, err := strconv.Atoi(string(e.attribute("r"))); err == nil {
				row = number - 1
			}
			book.readRow(e, g, row)
			row++
		}
	}
}

func (book *xlsx) readRow(e *elements, g *grid, row int) {
	column := 0
	for name := range e.children {
		if name != "c" {
			continue
		}
		if address := e.attribute("r"); len(address) > 0 {
			column = columnOf(address)
		}
		if text := book.cellText(e); e.err == nil {
			e.err = g.set(row, column, text)
		}
		column++
	}
}

// columnOf turns the letters of an address such as AB12 into a position.
func columnOf(address []byte) int {
	column := 0
	for i := 0; i < min(len(address), 4) && 'A' <= address[i] && address[i] <= 'Z'; i++ {
		column = 26*column + int(address[i]-'A') + 1
	}
	return column - 1
}

func (book *xlsx) cellText(e *elements) string {
	kind, style, inline := string(e.attribute("t")), 0, ""
	if s := e.attribute("s"); len(s) > 0 {
		style, _ = strconv.Atoi(string(s))
	}
	value := make([]byte, 0, 32) // A number fits, and then needs no allocation.
	for name := range e.children {
		switch name {
		case "v":
			value = append(value[:0], e.text()...)
		case "is":
			kind, inline = "inlineStr", e.richText()
		}
	}
	switch {
	case inline != "" || len(value) == 0:
		return inline
	case kind == "inlineStr":
		return string(value)
	case kind == "str":
		return unescape(string(value))
	case kind == "d":
		return strings.Replace(string(value), "T", " ", 1)
	case kind == "b":
		return boolText(string(value) == "1" || string(value) == "true")
	case kind == "e":
		return errorText
	}
	v, err := strconv.ParseFloat(string(bytes.TrimSpace(value)), 64)
	switch e.fail(err); {
	case kind != "s":
		if len(value) > 15 && v == math.Trunc(v) {
			if _, err := strconv.Atoi(string(value)); err == nil {
				return string(value) // more digits than a float holds
			}
		}
		return book.numberText(v, style)
	case v >= 0 && v < float64(len(book.shared)):
		return book.shared[int(v)]
	}
	e.err = damaged("a cell's text is lost")
	return ""
}
