package document

import (
	"html"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	)
})

func (b *builder) markdown(s source) {
	if !tractable(s.text) {
		b.plain(s, Prose)
		return
	}
	root := markdownParser().Parse(text.NewReader([]byte(s.text)))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			b.enter(node, s)
		} else if node.Kind() == tables.KindTableRow || node.Kind() == tables.KindTableHeader {
			b.endRow()
		} else if node.Type() == ast.TypeBlock {
			b.end()
			b.next.Kind = Prose
		}
		return ast.WalkContinue, nil
	})
}

// tractable reports whether text keeps to limits within which the parser is
// quick. Its time grows with the square of each.
func tractable(text string) bool {
	const deepest, widest, mostMarks = 200, 300, 5000
	marks := 0 // in a paragraph
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " \t>-+*0123456789.)")
		if strings.TrimSpace(line) == "" || strings.HasPrefix(line, "|") {
			marks = 0
		}
		marks += strings.Count(line, "[") + strings.Count(line, "*") + strings.Count(line, "_")
		margin := line[:len(line)-len(content)]
		isDeep := strings.Count(margin, ">") > deepest || strings.Count(margin, " ") > 2*deepest
		if marks > mostMarks || strings.Count(line, "|") > widest || isDeep {
			return false
		}
	}
	return true
}

func (b *builder) enter(node ast.Node, s source) {
	within := func(lines *text.Segments) source {
		if lines.Len() == 0 {
			return s.slice(0, 0)
		}
		return s.slice(lines.At(0).Start, lines.At(lines.Len()-1).Stop)
	}
	switch node := node.(type) {
	case *ast.Heading:
		b.next.Kind = Heading
	case *tables.Table:
		b.startTable()
	case *tables.TableCell:
		b.startCell()
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		b.plain(within(node.Lines()), Prose)
	case *ast.HTMLBlock:
		b.markup(within(node.Lines()))
	case *ast.RawHTML:
		if tag := within(node.Segments).text; strings.HasPrefix(tag, "<su") || strings.HasPrefix(tag, "<br") {
			b.markup(within(node.Segments))
		}
	case *ast.Text:
		line := s.lineAt(node.Segment.Start)
		b.write(html.UnescapeString(s.text[node.Segment.Start:node.Segment.Stop]), line)
		if node.SoftLineBreak() || node.HardLineBreak() {
			b.write("\n", line)
		}
	}
}
