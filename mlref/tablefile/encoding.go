package tablefile

import (
	"cmp"
	"errors"
	"fmt"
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

// decode returns a text file's content as UTF-8, and notes how to write it back.
func (t *Table) decode(content, name string) (string, error) {
	codec, err := codec(name)
	if err != nil {
		return "", t.errorAt(0, err)
	}
	text, _, err := transform.String(unicode.BOMOverride(codec.NewDecoder()), content)
	if err != nil {
		return "", t.errorAt(0, err)
	}
	for mark, encoding := range marked {
		if strings.HasPrefix(content, mark) {
			name, t.Dialect.BOM = encoding, true
		}
	}
	t.Dialect.Encoding = name

	refuse := func(at int, cause string) (string, error) {
		return "", t.errorAt(1+lineBreaks(text[:at]), errors.New(cause))
	}
	if at := strings.IndexByte(text, 0); at >= 0 {
		return refuse(at, "a zero byte: the file is damaged, is not a table, or needs --encoding utf-16le")
	}
	const replacement = "\ufffd" // what a decoder puts for bytes that it cannot read
	if !utf8.ValidString(text) || strings.Count(text, replacement) > strings.Count(content, replacement) {
		return refuse(strings.IndexRune(text, utf8.RuneError), "this is not "+cmp.Or(name, "UTF-8")+
			" text: save the file as UTF-8, or name its code page, as in --encoding windows-1251")
	}
	return text, nil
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
