package notebook

import (
	"iter"
	"sort"
	"strings"
)

// A Text is a cell's source or an output, and knows where it stands in the file.
type Text struct {
	content string
	marks   []mark
}

// A mark says that the text from an offset on stands on a line of the file.
type mark struct{ offset, line int }

func (t Text) String() string { return t.content }

// LineAt returns the line of the file, from 1, that holds the byte at an offset
// of the text. It is 0 for an empty text.
func (t Text) LineAt(offset int) int {
	after := sort.Search(len(t.marks), func(i int) bool { return t.marks[i].offset > offset })
	if after == 0 {
		return 0
	}
	return t.marks[after-1].line
}

// Lines yields each line of the text, without its ending, after the line of the
// file where it starts.
func (t Text) Lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		offset := 0
		for line := range strings.Lines(t.content) {
			if !yield(t.LineAt(offset), strings.TrimRight(line, "\r\n")) {
				return
			}
			offset += len(line)
		}
	}
}

// join concatenates texts.
func join(parts []Text) Text {
	if len(parts) == 1 {
		return parts[0]
	}
	var content strings.Builder
	var marks []mark
	for _, part := range parts {
		for _, m := range part.marks {
			marks = append(marks, mark{content.Len() + m.offset, m.line})
		}
		content.WriteString(part.content)
	}
	return Text{content.String(), marks}
}
