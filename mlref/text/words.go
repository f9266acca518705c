package text

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An analyzer cuts documents into terms.
type analyzer struct {
	characters        bool
	keepCase          bool
	tokenizer         func(string) []string // nil for Python's default pattern
	stopWords         map[string]bool
	shortest, longest int // in words or characters
}

// terms returns a document's words and n-grams, reusing the given slice.
func (a *analyzer) terms(reused []string, document string) []string {
	if !a.keepCase {
		document = lower(document)
	}
	if a.characters {
		return a.appendCharacters(reused[:0], document)
	}
	terms := a.appendWords(reused[:0], document)
	if a.longest == 1 {
		return terms
	}
	// Every n-gram is a part of this one string.
	words, rest := len(terms), strings.Join(terms, " ")+" "
	for first, word := range terms[:words] {
		length := 0
		for i, next := range terms[first:][:min(a.longest, words-first)] {
			if length += len(next) + 1; i+1 >= a.shortest {
				terms = append(terms, rest[:length-1])
			}
		}
		rest = rest[len(word)+1:]
	}
	return slices.Delete(terms, 0, words)
}

// spaces is Python's \s\s+.
var spaces = regexp.MustCompile(`[\t-\r\x1c-\x1f\x85\p{Z}]{2,}`)

func (a *analyzer) appendCharacters(terms []string, document string) []string {
	document = spaces.ReplaceAllLiteralString(document, " ")
	for start := range document {
		for n, end := 1, start; n <= a.longest && end < len(document); n++ {
			_, size := utf8.DecodeRuneInString(document[end:])
			if end += size; n >= a.shortest {
				terms = append(terms, document[start:end])
			}
		}
	}
	return terms
}

func (a *analyzer) appendWords(words []string, document string) []string {
	if a.tokenizer != nil {
		words = append(words, a.tokenizer(document)...)
	} else {
		words = appendDefaultWords(words, document)
	}
	if len(a.stopWords) == 0 {
		return words
	}
	return slices.DeleteFunc(words, func(word string) bool { return a.stopWords[word] })
}

func appendDefaultWords(words []string, document string) []string {
	start, length := 0, 0
	for i, r := range document {
		if r < utf8.RuneSelf && isASCIIWordCharacter(r) || r >= utf8.RuneSelf && isLetterOrNumber(r) {
			if length++; length == 1 {
				start = i
			}
			continue
		}
		if length >= 2 {
			words = append(words, document[start:i])
		}
		length = 0
	}
	if length >= 2 {
		words = append(words, document[start:])
	}
	return words
}

// This set has a bit for each of 0–9, and of A–Z, _ and a–z.
var asciiWordCharacters = [2]uint64{(1<<10 - 1) << '0', ((1<<26-1)<<'A' | 1<<'_' | (1<<26-1)<<'a') >> 64}

func isASCIIWordCharacter(r rune) bool { return asciiWordCharacters[r>>6&1]>>(r&63)&1 == 1 }

func isLetterOrNumber(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
