package grade

import (
	"strings"

	"github.com/coursecheck/coursecheck/lessons/translation"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
)

// Sentence tells the student what became of an answer.
func (v Verdict) Sentence(c translation.Catalog) string {
	switch v {
	case RightAnswer:
		return c.Say("This is right.")
	case WrongAnswer:
		return c.Say("This is wrong.")
	case TooFewDigits:
		return c.Say("This has too few digits.")
	case BlankAnswer:
		return c.Say("No answer was found.")
	case UnreadableAnswer:
		return c.Say("This could not be read, so your instructor will look at it.")
	case AmbiguousAnswer:
		return c.Say("This can be read in more than one way, so your instructor will look at it.")
	}
	return c.Say("Your instructor will mark this.")
}

// Advice words a diagnosis for the student, in paragraphs. A mistake's feedback is written as a fact, so it is put as
// something to check unless the diagnosis is certain.
func Advice(key *answerkey.Key, d Diagnosis) []string {
	c := key.Language
	paragraphs := []string{d.opening(c)}
	for _, name := range d.Detours {
		feedback := c.Translate(key.Detour(name).Feedback)
		if !d.Certain {
			feedback = c.Say("Check whether this is true of your work: “{mistake}”", feedback)
		}
		paragraphs = append(paragraphs, feedback)
	}
	return paragraphs
}

func (d Diagnosis) opening(c translation.Catalog) string {
	questions := strings.Join(d.Questions, ", ")
	switch {
	case d.Certain:
		return c.Say("On your data, the mistake below gives every answer that you gave.")
	case len(d.Detours) > 1:
		return c.Say("On your data, each of the mistakes below gives what you answered for {questions}. "+
			"One of them may be the cause, but so may something else.", questions)
	}
	return c.Say("On your data, the mistake below gives what you answered for {questions}. "+
		"It may be the cause, but so may something else.", questions)
}

// Advice tells the student what to check when no known mistake gives their answers.
func (u *Unexplained) Advice(c translation.Catalog) string {
	questions := strings.Join(u.Questions, ", ")
	switch u.Check {
	case CheckData:
		return c.Say("None of the usual mistakes gives your answers. Check that you used your own data files and the " +
			"settings in variant.json, and then go through the first steps of the task sheet again.")
	case CheckSteps:
		return c.Say("None of the usual mistakes gives what you answered for {questions}. Your other answers suggest "+
			"that your data is right, so reread the steps, settings and definitions that the task sheet gives for "+
			"this part.", questions)
	}
	return c.Say("Once you have checked for that mistake, work out {questions} again, since it may have changed "+
		"this too.", questions)
}
