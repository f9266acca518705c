package audit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
)

// An edit changes a text, but falsifies none of its figures.
type edit struct {
	name  string
	least float64 // the share of changed figures that must still be caught at their line
	apply func(lines []string, random *rand.Rand) []string
}

var edits = []edit{
	{"as published", 0.95, func(lines []string, _ *rand.Rand) []string { return lines }},
	{"inserted paragraphs", 0.9, insertParagraphs},
	{"moved sections", 0.9, moveSections},
	{"reworded", 0.9, reword},
	{"deleted lines", 0.85, func(lines []string, random *rand.Rand) []string {
		return slices.DeleteFunc(slices.Clone(lines), func(string) bool { return random.IntN(10) == 0 })
	}},
}

// insertParagraphs adds prose with numbers of its own after every tenth line or so.
func insertParagraphs(lines []string, random *rand.Rand) (edited []string) {
	for _, line := range lines {
		if edited = append(edited, line); random.IntN(10) == 0 {
			edited = append(edited, fmt.Sprintf("In %d another class of %d students reached an accuracy of %.3f "+
				"and an F1 of %.2f, in %.1f%% of the time (see chapter %d).",
				2015+random.IntN(10), 10+random.IntN(300), 0.6+0.4*random.Float64(), 0.5+0.5*random.Float64(),
				100*random.Float64(), 1+random.IntN(12)))
		}
	}
	return edited
}

// moveSections cuts the text into ten parts, at any lines, and shuffles them.
func moveSections(lines []string, random *rand.Rand) []string {
	cuts := append(random.Perm(len(lines))[:9], 0, len(lines))
	slices.Sort(cuts)
	var edited []string
	for _, i := range random.Perm(len(cuts) - 1) {
		edited = append(edited, lines[cuts[i]:cuts[i+1]]...)
	}
	return edited
}

// reword replaces every word, and swaps the halves of each line of several sentences.
func reword(lines []string, random *rand.Rand) (edited []string) {
	for _, line := range lines {
		if first, second, found := strings.Cut(line, ". "); found && len(first) > 40 && unicode.IsUpper([]rune(second + " ")[0]) {
			line = second + " " + first + "."
		}
		edited = append(edited, strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Cyrillic, r) {
				return 'α' + rune(random.IntN(17))
			}
			return r
		}, line))
	}
	return edited
}
