package document

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func (b *builder) html(s source) {
	b.markup(s)
	b.endRow()
	b.next.Kind = Prose
}

// markup reads a page or any part of one. It needs tokens and no tree, so
// nesting costs nothing.
func (b *builder) markup(s source) {
	tokens := html.NewTokenizer(strings.NewReader(s.text))
	var hidden atom.Atom // the element whose content no reader sees
	for offset, kind := 0, tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := s.slice(offset, offset+len(tokens.Raw()))
		offset += len(raw.text)
		if kind == html.TextToken {
			if hidden == 0 {
				b.htmlText(raw)
			}
			continue
		}
		name, _ := tokens.TagName()
		switch tag := atom.Lookup(name); {
		case hidden != 0:
			if kind == html.EndTagToken && tag == hidden {
				hidden = 0
			}
		case kind == html.StartTagToken && isHidden(tag):
			hidden = tag
		default:
			b.tag(tag, kind != html.EndTagToken, raw.lineAt(0))
		}
	}
}

func isHidden(tag atom.Atom) bool {
	return tag == atom.Script || tag == atom.Style || tag == atom.Template || tag == atom.Svg || tag == atom.Annotation
}

func (b *builder) htmlText(raw source) {
	offset := 0
	for line := range strings.Lines(raw.text) {
		b.write(html.UnescapeString(line), raw.lineAt(offset))
		if b.next.Kind == Output && strings.HasSuffix(line, "\n") {
			b.end()
		}
		offset += len(line)
	}
}

func (b *builder) tag(tag atom.Atom, opens bool, line int) {
	begin := func(kind Kind) {
		b.end()
		if b.next.Kind = Prose; opens {
			b.next.Kind = kind
		}
	}
	switch tag {
	case atom.Table:
		b.startTable()
	case atom.Tr:
		b.endRow()
	case atom.Td, atom.Th:
		if opens {
			b.startCell()
			b.table.inHeader = tag == atom.Th
		}
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		begin(Heading)
	case atom.Pre:
		begin(Output)
	case atom.P, atom.Div, atom.Li, atom.Dt, atom.Dd, atom.Blockquote, atom.Section, atom.Article,
		atom.Caption, atom.Figcaption, atom.Title, atom.Summary, atom.Option, atom.Button, atom.Hr:
		b.end()
	case atom.Br:
		b.write("\n", line)
	case atom.Sup:
		if opens {
			b.write("^", line)
		}
	case atom.Sub:
		if opens {
			b.write("_", line)
		}
	}
}
