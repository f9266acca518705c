package notebook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"strings"
)

// A cursor walks JSON that is known to be valid, counting lines, which
// encoding/json does not report. It skips images without decoding them.
type cursor struct {
	rest []byte
	line int
	err  error // the first value that had an unexpected type
}

// peek moves to the next value, key or closing bracket, and returns its first byte.
func (c *cursor) peek() byte {
	for ; ; c.rest = c.rest[1:] {
		switch c.rest[0] {
		case '\n':
			c.line++
		case ' ', '\t', '\r', ',', ':':
		default:
			return c.rest[0]
		}
	}
}

// expect reports whether the next value starts with a byte, and skips it if it
// does not. Null stands for an absent value of any type.
func (c *cursor) expect(start byte, what string) bool {
	next := c.peek()
	if next == start {
		return true
	}
	if next != 'n' && c.err == nil {
		c.err = fmt.Errorf("line %d: expected %s", c.line, what)
	}
	c.skip()
	return false
}

// each yields before each entry of an object or list. The loop must read or
// skip the entry, and must not break.
func (c *cursor) each(opening, closing byte, what string) func(func() bool) {
	return func(yield func() bool) {
		if c.expect(opening, what) {
			for c.rest = c.rest[1:]; c.peek() != closing && yield(); {
			}
			c.rest = c.rest[1:]
		}
	}
}

func (c *cursor) items() func(func() bool) { return c.each('[', ']', "a list") }

func (c *cursor) keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		c.each('{', '}', "an object")(func() bool { return yield(c.string()) })
	}
}

func (c *cursor) skip() {
	for depth := 0; ; {
		switch c.peek() {
		case '"':
			c.quoted()
		case '{', '[':
			depth, c.rest = depth+1, c.rest[1:]
		case '}', ']':
			depth, c.rest = depth-1, c.rest[1:]
		default:
			c.rest = bytes.TrimLeft(c.rest, "0123456789+-.Eaeflnrstu") // a number, true, false or null
		}
		if depth == 0 {
			return
		}
	}
}

// decode reads metadata. Any program may put anything there, so a field of an
// unexpected type is left unset.
func (c *cursor) decode(into any) {
	c.peek()
	start := c.rest
	c.skip()
	_ = json.Unmarshal(start[:len(start)-len(c.rest)], into)
}

// quoted passes over a string and returns it as written.
func (c *cursor) quoted() (literal []byte) {
	for end := 1; ; end++ {
		end += bytes.IndexByte(c.rest[end:], '"')
		if backslashes := end - len(bytes.TrimRight(c.rest[:end], `\`)); backslashes%2 == 0 {
			literal, c.rest = c.rest[:end+1], c.rest[end+1:]
			return literal
		}
	}
}

func (c *cursor) string() string {
	var text strings.Builder
	c.appendString(&text)
	return text.String()
}

func (c *cursor) appendString(to *strings.Builder) {
	if !c.expect('"', "text") {
		return
	}
	literal := c.quoted()
	// Nearly every string is a line whose only escape is its ending.
	if plain, ended := bytes.CutSuffix(literal[1:len(literal)-1], []byte(`\n`)); bytes.IndexByte(plain, '\\') < 0 {
		to.Write(plain)
		if ended {
			to.WriteByte('\n')
		}
		return
	}
	var text string
	_ = json.Unmarshal(literal, &text) // it is valid
	to.WriteString(text)
}

// text reads a string or a list of strings.
func (c *cursor) text() Text {
	var content strings.Builder
	var marks []mark
	piece := func() bool {
		marks = append(marks, mark{content.Len(), c.line})
		c.appendString(&content)
		return true
	}
	if c.peek() == '[' {
		c.items()(piece)
	} else {
		piece()
	}
	return Text{content.String(), marks}
}
