package audit

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// A vocabulary numbers the stems of the words in the results' names.
type vocabulary map[string]int

// A name is the words of a result's name, row and column.
type name []int

// filler is the words that say nothing of which result is meant.
var filler = []string{"value", "size", "a", "an", "the", "of", "in", "on", "at", "by", "to", "is", "and", "with", "all"}

func (v vocabulary) learn(ref golden.Ref) (words name) {
	eachWord(ref.Result+" "+ref.Row+" "+ref.Column, func(word string, _ int) {
		if slices.Contains(filler, word) {
			return
		}
		if _, known := v[stem(word)]; !known {
			v[stem(word)] = len(v)
		}
		if id := v[stem(word)]; !slices.Contains(words, id) {
			words = append(words, id)
		}
	})
	return words
}

// stem lets "training" meet "train" and "errors" meet "error".
func stem(word string) string {
	for _, ending := range []string{"ing", "ed", "es", "s", "e"} {
		if cut, found := strings.CutSuffix(word, ending); found && len(cut) >= 3 {
			return cut
		}
	}
	return word
}

// eachWord calls back with each word or number in lower case, and its offset.
func eachWord(text string, visit func(word string, offset int)) {
	start := -1
	for i, r := range text + " " {
		inNumber := r == '.' && start >= 0 && isDigit(text[start]) && i+1 < len(text) && isDigit(text[i+1])
		switch inWord := inNumber || unicode.IsLetter(r) || unicode.IsNumber(r); {
		case inWord && start < 0:
			start = i
		case !inWord && start >= 0:
			visit(strings.ReplaceAll(strings.ToLower(text[start:i]), "²", "2"), start)
			start = -1
		}
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// How much a word says of a number, by where it stands.
const (
	inLabel    = 1.0 // since the last figure, just after this one, or in a table's header
	inSentence = 0.6
	inPassage  = 0.3 // or in its heading
)

// A mention is a word of a passage.
type mention struct {
	id               int // -1 outside the vocabulary
	offset, sentence int
	isFigure         bool // a number that names no row
}

// A context weighs the vocabulary by its nearness to one number at a time.
type context struct {
	vocabulary
	weights []float64
	weighed []int // the words whose weight is not zero

	passage  *document.Passage
	mentions []mention
}

func (c *context) around(n *document.Number) {
	for _, id := range c.weighed {
		c.weights[id] = 0
	}
	c.weighed = c.weighed[:0]
	if c.passage != n.Passage {
		c.index(n.Passage)
	}
	c.weighAll(n.Passage.Row, inLabel)
	c.weighAll(n.Passage.Column, inLabel)
	c.weighAll(n.Passage.Section, inPassage)

	first := sort.Search(len(c.mentions), func(i int) bool { return c.mentions[i].offset >= int(n.Start) })
	after := sort.Search(len(c.mentions), func(i int) bool { return c.mentions[i].offset >= int(n.End) })
	if first < len(c.mentions) {
		c.weighSide(first-1, -1, c.mentions[first].sentence, 6)
		c.weighSide(after, 1, c.mentions[first].sentence, c.trailingLabel(after))
	}
}

// trailingLabel counts the words after a number that belong to it, as in "49
// frauds", and not to the next, as in "0.84 recall 0.75".
func (c *context) trailingLabel(after int) int {
	const most = 3
	next := slices.IndexFunc(c.mentions[after:min(len(c.mentions), after+most+2)], func(m mention) bool { return m.isFigure })
	if next < 0 {
		return most
	}
	return next - 2
}

func (c *context) weighSide(from, step, sentence, label int) {
	const reach = 40
	for i, count := from, 0; 0 <= i && i < len(c.mentions) && count < reach; i, count = i+step, count+1 {
		switch m := c.mentions[i]; {
		case m.isFigure:
			label = 0
		case m.sentence != sentence:
			c.weigh(m.id, inPassage)
		case count < label:
			c.weigh(m.id, inLabel)
		default:
			c.weigh(m.id, inSentence)
		}
	}
}

func (c *context) weigh(id int, weight float64) {
	if id >= 0 {
		if c.weights[id] == 0 {
			c.weighed = append(c.weighed, id)
		}
		c.weights[id] = max(c.weights[id], weight)
	}
}

func (c *context) weighAll(text string, weight float64) {
	eachWord(text, func(word string, _ int) { c.weigh(c.id(word), weight) })
}

func (c *context) id(word string) int {
	if id, known := c.vocabulary[stem(word)]; known {
		return id
	}
	return -1
}

func (c *context) index(p *document.Passage) {
	c.passage, c.mentions = p, c.mentions[:0]
	sentence, last := 0, 0
	eachWord(p.Text, func(word string, offset int) {
		if gap := p.Text[last:offset]; strings.Contains(gap, ". ") || strings.Contains(gap, ".\n") {
			sentence++
		}
		id := c.id(word)
		c.mentions, last = append(c.mentions, mention{id, offset, sentence, id < 0 && isDigit(word[0])}), offset
	})
}

// naming is the evidence that the words around a number name a result: much
// for all of its name, and some for each word.
func (c *context) naming(words name) float64 {
	sum := 0.0
	for _, id := range words {
		sum += c.weights[id]
	}
	share := sum / float64(max(len(words), 1))
	return 2.5*sum + 3*float64(min(len(words), 2))*share*share*share
}

// spells reports whether a number's label has every word of a name.
func (c *context) spells(words name) bool {
	return len(words) > 1 && !slices.ContainsFunc(words, func(id int) bool { return c.weights[id] < inLabel })
}
