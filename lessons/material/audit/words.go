package audit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// wordPattern matches a number, a word, or the end of a sentence.
var wordPattern = regexp.MustCompile(`\d+\.\d+|[\pL\pN]+|\.\s`)

// stems returns the words of a text in lower case and without their endings, so that "training" meets "train".
func stems(text string) []string {
	words := wordPattern.FindAllString(strings.ReplaceAll(strings.ToLower(text), "²", "2"), -1)
	for i, word := range words {
		for _, ending := range []string{"ing", "ed", "es", "s", "e"} {
			if cut, found := strings.CutSuffix(word, ending); found && len(cut) >= 3 {
				words[i] = cut
				break
			}
		}
	}
	return words
}

// filler is the words that say nothing of which result is meant.
var filler = stems("value size a an the of in on at by to is and with all")

// A vocabulary numbers the words in the results' names.
type vocabulary map[string]int

// A name is the words of a result's name, row and column, by their numbers.
type name []int

func (v vocabulary) learn(ref golden.Ref) (words name) {
	for _, word := range stems(ref.Result + " " + ref.Row + " " + ref.Column) {
		if _, known := v[word]; !known {
			v[word] = len(v)
		}
		if !slices.Contains(filler, word) && !slices.Contains(words, v[word]) {
			words = append(words, v[word])
		}
	}
	return words
}

// How much a word says of a number, by where it stands.
const (
	inLabel    = 1.0 // next to it with no other figure between, or in a table's header
	inSentence = 0.6
	inPassage  = 0.3 // or in its heading
)

const (
	labelBefore = 6   // words, as in "the best degree on the test is 4"
	labelAfter  = 3   // words, as in "49 fraudulent phone listings"
	wordsReach  = 240 // bytes on each side, which is about two sentences
)

// weights holds, for each word of the vocabulary, how much it says of one number.
type weights []float64

func (v vocabulary) around(n *document.Number) weights {
	w, p := make(weights, len(v)), n.Passage
	weigh := func(weight float64, words ...string) {
		for _, word := range words {
			if id, known := v[word]; known {
				w[id] = max(w[id], weight)
			}
		}
	}
	isFigure := func(word string) bool {
		_, namesRow := v[word]
		return '0' <= word[0] && word[0] <= '9' && !namesRow
	}
	weigh(inLabel, stems(p.Row+" "+p.Column)...)
	weigh(inPassage, stems(p.Section)...)

	weighSide := func(words []string, label int) {
		weigh(inPassage, words...)
		if end := slices.IndexFunc(words, func(word string) bool { return word[0] == '.' }); end >= 0 {
			words = words[:end]
		}
		weigh(inSentence, words...)
		weigh(inLabel, words[:max(0, min(label, len(words)))]...)
	}
	before := stems(p.Text[max(0, n.Start-wordsReach):n.Start])
	after := stems(p.Text[n.End:min(len(p.Text), int(n.End)+wordsReach)])
	slices.Reverse(before)
	wordsBefore, wordsAfter := labelBefore, labelAfter
	if previous := slices.IndexFunc(before, isFigure); previous >= 0 {
		wordsBefore = min(wordsBefore, previous)
	}
	if next := slices.IndexFunc(after, isFigure); next >= 0 {
		wordsAfter = min(wordsAfter, next-2) // In "0.84, test recall 0.75" the two words belong to the next figure.
	}
	weighSide(before, wordsBefore)
	weighSide(after, wordsAfter)
	return w
}

// naming is the evidence that the words around a number name a result. It is the share of the name that they hold, by
// weight, times 1.5 for a name of one word, 2 for two, and so on, since a longer name is less often met by chance.
func (w weights) naming(words name) float64 {
	sum := 0.0
	for _, id := range words {
		sum += w[id]
	}
	length := float64(max(len(words), 1))
	return sum / length * (1 + length/2)
}
