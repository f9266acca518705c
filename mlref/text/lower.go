package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// lower is Python's str.lower. Go's differs for two capitals: one becomes two
// characters, and the other has a special form at the end of a word.
// x/text/cases knows both, but finds the ends of words differently.
func lower(document string) string {
	document = strings.ReplaceAll(document, "İ", "i\u0307")
	if strings.Contains(document, "Σ") {
		document = withFinalSigmas(document)
	}
	return strings.ToLower(document)
}

// withFinalSigmas applies the Final_Sigma rule of the Unicode Standard, §3.13.
func withFinalSigmas(document string) string {
	var lowered strings.Builder
	for i, r := range document {
		if r == 'Σ' {
			before, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(document[:i], isCaseIgnorable))
			after, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(document[i+len("Σ"):], isCaseIgnorable))
			if isCased(before) && !isCased(after) {
				r = 'ς'
			}
		}
		lowered.WriteRune(r)
	}
	return lowered.String()
}

func isCased(r rune) bool {
	return unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lt, unicode.Other_Lowercase, unicode.Other_Uppercase)
}

func isCaseIgnorable(r rune) bool {
	const midWordPunctuation = "'.:\u00b7\u0387\u055f\u05f4\u2018\u2019\u2024\u2027\ufe13\ufe52\ufe55\uff07\uff0e\uff1a"
	return unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk) ||
		strings.ContainsRune(midWordPunctuation, r)
}
