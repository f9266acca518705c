package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// fold returns the form in which identities are compared. Besides letter case, it drops the apostrophe that guards a
// spreadsheet's cell, and it composes the accents that macOS takes apart in file names.
func fold(identity string) string {
	return strings.ToLower(norm.NFC.String(strings.TrimPrefix(strings.TrimSpace(identity), "'")))
}

var withoutApostrophes = strings.NewReplacer("'", "", "’", "", "ʼ", "", "`", "")

// words returns the folded words of a name.
func words(name string) []string {
	return strings.FieldsFunc(withoutApostrophes.Replace(fold(name)), func(c rune) bool {
		return !unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark)
	})
}

// letters keeps of a name what survives in a file name.
func letters(name string) string { return strings.Join(words(name), "") }

// anyOrder returns the same text for the same words in any order.
func anyOrder(words []string) string { return strings.Join(slices.Sorted(slices.Values(words)), " ") }

var patronymic = regexp.MustCompile(`(ич|іч|вна|чна)$`)

// withoutPatronymic drops the father's name that Ukrainian and Russian rosters give, and accounts do not.
func withoutPatronymic(words []string) []string {
	if last := len(words) - 1; last >= 2 && patronymic.MatchString(words[last]) {
		return words[:last]
	}
	return words
}

func isPartOf(part, whole []string) bool {
	return !slices.ContainsFunc(part, func(word string) bool { return !slices.Contains(whole, word) })
}

// mayBeSameName reports whether one name has all the words of the other. That holds if either is empty.
func mayBeSameName(a, b string) bool {
	return isPartOf(words(a), words(b)) || isPartOf(words(b), words(a)) || letters(a) == letters(b)
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// asNumber returns an id of digits as a spreadsheet or pandas would leave it, so that 007, 7 and 7.0 are one. It
// returns nothing for any other id.
func asNumber(id string) string {
	if id = strings.TrimSuffix(fold(id), ".0"); !isNumber(id) {
		return ""
	}
	return strings.TrimLeft(id[:len(id)-1], "0") + id[len(id)-1:]
}
