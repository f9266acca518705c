// Package wording holds the phrases that several of a student's files share, and that the reader of answers knows.
package wording

import (
	"fmt"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/translation"
)

// Yes and No are the words that answer a yes-or-no question, whatever the language of the class.
var (
	Yes = []string{"true", "yes", "y", "1", "так", "да"}
	No  = []string{"false", "no", "n", "0", "ні", "нет"}
)

// Form says how to answer a question, as a sentence.
func Form(c translation.Catalog, q lessons.Question) string {
	sentence, _ := form(c, q)
	return sentence
}

// FormNote says the same as a note to put in brackets.
func FormNote(c translation.Catalog, q lessons.Question) string {
	_, note := form(c, q)
	return note
}

func form(c translation.Catalog, q lessons.Question) (sentence, note string) {
	switch {
	case q.Kind == lessons.Whole:
		return c.Say("Give a whole number."), c.Say("a whole number")
	case q.Kind == lessons.YesOrNo:
		return c.Say("Answer yes or no."), c.Say("yes or no")
	case q.Kind == lessons.Label:
		return c.Say("Give a name."), c.Say("a name")
	case q.Kind == lessons.Written:
		return c.Say("Answer in your own words."), c.Say("in your own words")
	case q.Decimals == 1:
		return c.Say("Give 1 decimal."), c.Say("to 1 decimal")
	case q.Decimals > 1:
		return c.Say("Give {count} decimals.", q.Decimals), c.Say("to {count} decimals", q.Decimals)
	}
	return c.Say("Round to a whole number."), c.Say("rounded to a whole number")
}

// Caption returns a question's prompt and form on one line, for the comment above the place of its answer.
func Caption(c translation.Catalog, q lessons.Question) string {
	return fmt.Sprintf("%s (%s)", translation.OneLine(c.Translate(q.Prompt)), FormNote(c, q))
}

// AnswersFile returns the file that students fill in. The reader tells each caption from a written answer by the blank
// line above it, the bracket at its end and the name below it, so the layout is the same in every language.
func AnswersFile(c translation.Catalog, questions []lessons.Question) string {
	file := "# " + c.Say("Write each answer after its equals sign. Lines that start with # are ignored.") + "\n"
	for _, q := range questions {
		file += fmt.Sprintf("\n# %s\n%s = \n", Caption(c, q), q.Name)
	}
	return file
}

// Reason translates why an answer or a file could not be read. The instructor reads the same reason, so it is kept in
// English. It is a chain of errors, whose links are translated one by one.
func Reason(c translation.Catalog, reason string) string {
	clauses := strings.Split(reason, "; ")
	for i, clause := range clauses {
		parts := strings.Split(clause, ": ")
		for j, part := range parts {
			parts[j] = c.Translate(part)
		}
		clauses[i] = strings.Join(parts, ": ")
	}
	return strings.Join(clauses, "; ")
}
