package workbook

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"io"
)

// elements walks an XML part that may be too large to unmarshal.
//
// It reads the plainest tags and text itself, and leaves all else, errors included, to encoding/xml. That package
// allocates a dozen times for each cell: alone, it takes three times as long over a sheet.
type elements struct {
	part     *bufio.Reader
	decoder  *xml.Decoder // reads from part, a byte at a time
	decoding bool         // the decoder has the turn until an end tag, since only there has it not read ahead
	depth    int
	err      error

	// These describe the latest start tag or text, and are valid until the next token.
	name       []byte
	attributes []attribute
	empty      bool // the start tag also ends its element, as <c/> does
	characters []byte

	joined []byte // the result of text
}

type attribute struct{ name, value []byte }

func newElements(part io.Reader) *elements {
	buffered := bufio.NewReaderSize(part, 32<<10)
	return &elements{part: buffered, decoder: xml.NewDecoder(buffered)}
}

func (e *elements) fail(err error) {
	if e.err == nil && err != nil {
		e.err = damaged("%w", err)
	}
}

// next reads a token, and changes the depth if it is a tag. The end of the part is an error, since callers stop when
// the root closes.
func (e *elements) next() {
	e.attributes, e.characters = e.attributes[:0], nil
	if e.empty {
		e.empty, e.depth = false, e.depth-1
		return
	}
	if ahead, _ := e.part.Peek(e.part.Buffered()); !e.decoding {
		if rest, ok := e.readPlain(ahead); ok {
			e.part.Discard(len(ahead) - len(rest))
			return
		}
	}
	token, err := e.decoder.RawToken()
	e.fail(err)
	e.decoding = true
	switch token := token.(type) {
	case xml.StartElement:
		e.name, e.attributes, e.depth = []byte(token.Name.Local), nil, e.depth+1
		for _, a := range token.Attr {
			e.attributes = append(e.attributes, attribute{[]byte(a.Name.Local), []byte(a.Value)})
		}
	case xml.EndElement:
		e.decoding, e.depth = false, e.depth-1
	case xml.CharData:
		e.characters = token
	}
}

// readPlain reads a token of one of the forms <c r="A1" t="s">, <c r="A1"/>, </c> and 1.5, if data holds all of it.
func (e *elements) readPlain(data []byte) (rest []byte, ok bool) {
	if startsWith(data, "</") {
		name, rest := cutName(data[2:])
		if name == nil || !startsWith(rest, ">") {
			return nil, false
		}
		e.depth--
		return rest[1:], true
	}
	if !startsWith(data, "<") {
		text, rest := cutText(data)
		if !startsWith(rest, "<") {
			return nil, false
		}
		e.characters = text
		return rest, true
	}
	if e.name, rest = cutName(data[1:]); e.name == nil {
		return nil, false
	}
	for startsWith(rest, " ") && !startsWith(rest, " />") {
		var a attribute
		if a.name, rest = cutName(rest[1:]); a.name == nil || !startsWith(rest, `="`) {
			return nil, false
		}
		if a.value, rest = cutText(rest[2:]); !startsWith(rest, `"`) {
			return nil, false
		}
		e.attributes, rest = append(e.attributes, a), rest[1:]
	}
	if e.empty = startsWith(rest, "/>") || startsWith(rest, " />"); !e.empty && !startsWith(rest, ">") {
		return nil, false
	}
	e.depth++
	return rest[bytes.IndexByte(rest, '>')+1:], true
}

func startsWith(data []byte, prefix string) bool {
	return len(data) >= len(prefix) && string(data[:len(prefix)]) == prefix
}

// cutName takes a name of ASCII letters off some data, and drops any prefix such as x:. It is nil if there is none.
func cutName(data []byte) (name, rest []byte) {
	start, end := 0, 0
	for ; end < len(data); end++ {
		if c := data[end]; c == ':' && start == 0 && end > 0 {
			start = end + 1
		} else if lower := c | ' '; lower < 'a' || lower > 'z' {
			break
		}
	}
	if start == end {
		return nil, data
	}
	return data[start:end], data[end:]
}

// cutText takes the ASCII characters that can only stand for themselves off some data.
func cutText(data []byte) (text, rest []byte) {
	for i, c := range data {
		if c < ' ' || c > '~' || c == '<' || c == '>' || c == '&' || c == '"' {
			return data[:i], data[i:]
		}
	}
	return data, nil
}

// children yields the name of each element directly inside the current one,
// or of the root, and skips whatever the caller leaves unread.
func (e *elements) children(yield func(name string) bool) {
	for depth := e.depth; e.depth >= depth && e.err == nil; {
		before := e.depth
		if e.next(); before == depth && e.depth > depth && !yield(string(e.name)) {
			return
		}
	}
}

func (e *elements) enterRoot() {
	for range e.children {
		return
	}
}

func (e *elements) attribute(name string) []byte {
	for _, a := range e.attributes {
		if string(a.name) == name {
			return a.value
		}
	}
	return nil
}

// text reads the characters of the current element. They are valid until it is called again.
func (e *elements) text() []byte {
	e.joined = e.joined[:0]
	for depth := e.depth; e.depth >= depth && e.err == nil; {
		e.next()
		e.joined = append(e.joined, e.characters...)
	}
	return e.joined
}
