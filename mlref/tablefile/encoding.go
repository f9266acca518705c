package tablefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// marked has the encoding in which a file that began with a byte order mark is written back.
var marked = map[string]string{byteOrderMark: "", "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be"}

// decode returns a text file's content as UTF-8, and notes how to write it back. What is UTF-8 already stays in the
// file, for checkText to check as it is read.
func (t *Table) decode(content *io.SectionReader, name string) (*io.SectionReader, error) {
	codec, err := codec(name)
	if err != nil {
		return nil, t.errorAt(0, err)
	}
	start, skipped := opening(content), int64(0)
	for mark, encoding := range marked {
		if strings.HasPrefix(start, mark) {
			name, t.Dialect.BOM, skipped = encoding, true, int64(len(mark))
		}
	}
	if t.Dialect.Encoding = name; name == "" {
		return io.NewSectionReader(content, skipped, content.Size()-skipped), nil
	}
	encoded, err := io.ReadAll(content)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(codec.NewDecoder()), encoded)
	if err != nil {
		return nil, t.errorAt(0, err)
	}
	replacement := []byte("\ufffd") // what a decoder puts for bytes that it cannot read
	if bytes.Count(text, replacement) > bytes.Count(encoded, replacement) {
		return nil, cmp.Or(t.checkText(text, 1), t.undecodable(text, 1))
	}
	return inMemory(text), nil
}

// checkText refuses what is not text. It starts on the given line.
func (t *Table) checkText(text []byte, line int) error {
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return t.errorAt(line+lineBreaks(text[:at]),
			errors.New("a zero byte: the file is damaged, is not a table, or needs --encoding utf-16le"))
	}
	if !utf8.Valid(text) {
		return t.undecodable(text, line)
	}
	return nil
}

func (t *Table) undecodable(text []byte, line int) error {
	return t.errorAt(line+lineBreaks(text[:bytes.IndexRune(text, utf8.RuneError)]), fmt.Errorf(
		"this is not %s text: save the file as UTF-8, or name its code page, as in --encoding windows-1251",
		cmp.Or(t.Dialect.Encoding, "UTF-8")))
}

// codec returns the encoding with a name. Without one, it leaves UTF-8 as it is.
func codec(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	codec, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q: use a name such as windows-1251, koi8-r or utf-16le", name)
	}
	return codec, nil
}
