package rerun

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/lessons/material/output"
)

// The most characters that a finding shows of an exception's message, and of a line of output or code.
const (
	mostMessage = 200
	mostQuoted  = 60
)

// finding words the first change of a cell. If the cell moves between reruns, it words the first value that does.
func (c *check) finding(
	status lessons.Status, changes []output.Pair, moved map[*output.Value][]*output.Value,
) *lessons.Finding {
	shown := c.firstChange(changes, moved)
	f := &lessons.Finding{Status: status, Fails: true, Line: c.fileLine(1)}
	if shown.Computed != nil {
		s := c.statements[shown.Computed.Source]
		f.Computed, f.Code, f.Line = shown.Computed.Text, s.Code, c.fileLine(s.Line)
	}
	if shown.Stored != nil {
		f.Printed, f.Line = shown.Stored.Text, cmp.Or(shown.Stored.Line, f.Line)
	}
	printed := "printed"
	if c.golden {
		printed = "the golden has"
	}

	switch {
	case moved != nil && shown.Computed == nil:
		f.Message = "reruns show different output"
		return f
	case moved != nil:
		f.Message = "reruns give " + describeSpread(shown.Computed, moved[shown.Computed])
		if shown.Stored != nil {
			f.Message = fmt.Sprintf("%s %s, and %s", printed, f.Printed, f.Message)
		}
	case shown.Stored == nil:
		f.Message = "new output appears: " + quote(shown.Computed.Context)
		return f
	case shown.Computed == nil:
		f.Message = "output has disappeared: " + quote(cmp.Or(shown.Stored.Context, shown.Stored.Text))
		return f
	default:
		f.Message = fmt.Sprintf("%s %s, computed %s", printed, f.Printed, f.Computed)
	}
	if context := cmp.Or(shown.Stored, shown.Computed); strings.IndexFunc(context.Context, unicode.IsLetter) >= 0 {
		f.Message += ", in " + quote(around(context))
	}
	if others := len(changes) - 1; others > 0 && moved == nil {
		f.Message += fmt.Sprintf(", and %d more", others)
	}
	return f
}

// firstChange picks the pair to show: a changed number if there is one, and one that moves if any does.
func (c *check) firstChange(changes []output.Pair, moved map[*output.Value][]*output.Value) output.Pair {
	candidates := changes
	if moved != nil {
		candidates = slices.Concat(changes, output.Align(c.expected, c.values))
		candidates = slices.DeleteFunc(candidates, func(p output.Pair) bool {
			return p.Computed == nil || moved[p.Computed] == nil
		})
	}
	isNumber := func(p output.Pair) bool {
		return p.Stored != nil && p.Computed != nil && p.Computed.Kind == output.Number
	}
	if len(candidates) == 0 {
		return output.Pair{}
	}
	return candidates[max(0, slices.IndexFunc(candidates, isNumber))]
}

func describeSpread(own *output.Value, others []*output.Value) string {
	if least, greatest := spread(own, others); own.Kind == output.Number && least != greatest {
		return least.Text + " to " + greatest.Text
	}
	if others[0] == nil {
		return own.Text + " or nothing"
	}
	return own.Text + " or " + others[0].Text
}

func describeError(e *kernel.Error) string {
	message, _, _ := strings.Cut(strings.TrimSpace(e.Message), "\n")
	return strings.TrimSuffix(e.Name+": "+shorten(message, mostMessage), ": ")
}

// around returns the part of a value's line that holds it.
func around(v *output.Value) string {
	line := strings.Join(strings.Fields(v.Context), " ")
	if at := strings.Index(line, v.Text); at+len(v.Text) > mostQuoted {
		return "…" + strings.ToValidUTF8(line[max(0, at-mostQuoted/2):], "")
	}
	return line
}

// quote makes one short line of any text, with nothing in it that a terminal would obey.
func quote(text string) string {
	return `"` + shorten(strings.Join(strings.Fields(text), " "), mostQuoted) + `"`
}

func shorten(text string, most int) string {
	letters := slices.DeleteFunc([]rune(text), unicode.IsControl)
	if len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return string(letters)
}
