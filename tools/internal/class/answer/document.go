package answer

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"golang.org/x/net/html"
)

// The functions here turn documents into lines of text, with a tab between the cells of a table's row.

// maxWordXML limits the text and markup of a Word document. A report of 100 pages has about 2 MB.
const maxWordXML = 20 << 20

// wordText returns the body of a .docx file. Text that was deleted with changes tracked is left out.
func wordText(content []byte) (string, error) {
	damaged := errors.New("the Word document is damaged, or locked with a password")
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return "", damaged
	}
	body, err := archive.Open("word/document.xml")
	if err != nil {
		return "", damaged
	}
	defer body.Close()
	if info, err := body.Stat(); err != nil || info.Size() > maxWordXML {
		return "", errors.New("the Word document has more than the limit of 20 MB of text")
	}
	var text []byte
	inText := false
	for decoder := xml.NewDecoder(body); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return string(text), nil
		} else if err != nil {
			return "", damaged
		}
		switch token := token.(type) {
		case xml.CharData:
			if inText {
				text = append(text, token...)
			}
		case xml.StartElement:
			inText = token.Name.Local == "t"
		case xml.EndElement:
			switch inText = false; token.Name.Local {
			case "p", "br", "cr", "tr":
				text = append(text, '\n')
			case "tab":
				text = append(text, '\t')
			case "noBreakHyphen":
				text = append(text, '-')
			case "tc":
				text = append(bytes.TrimSuffix(text, []byte("\n")), '\t')
			}
		}
	}
}

// pageText returns what was typed into Canvas's or Moodle's editor, or what a notebook displayed as HTML.
func pageText(page string) string {
	var text []byte
	for tokens := html.NewTokenizer(strings.NewReader(page)); ; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return string(text)
		}
		if kind == html.TextToken {
			// A line break between two tags only lays out the markup.
			if piece := tokens.Text(); len(bytes.TrimSpace(piece)) > 0 || !bytes.Contains(piece, []byte("\n")) {
				text = append(text, piece...)
			}
			continue
		}
		switch tag, _ := tokens.TagName(); string(tag) {
		case "style", "script", "title":
			if kind == html.StartTagToken {
				tokens.Next()
			}
		case "br":
			text = append(text, '\n')
		case "tr":
			if kind == html.EndTagToken {
				text = append(text, '\n')
			}
		case "p", "div", "li", "pre", "table", "h1", "h2", "h3", "h4":
			if len(text) > 0 && text[len(text)-1] != '\n' && text[len(text)-1] != '\t' {
				text = append(text, '\n')
			}
		case "td", "th":
			if kind == html.EndTagToken {
				text = append(bytes.TrimSuffix(text, []byte("\n")), '\t')
			}
		}
	}
}

// tableText returns the rows of a CSV file or a workbook.
func tableText(name string, content []byte) (string, error) {
	table, err := tablefile.Parse(name, content, tablefile.Options{})
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, row := range table.Rows {
		text.WriteString(strings.Join(row.Cells, "\t") + "\n")
	}
	return text.String(), nil
}
