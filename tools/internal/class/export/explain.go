package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
)

// An Explanation sets one student's answers beside their part of the key.
type Explanation struct {
	Student
	Honest []answerkey.Way `json:"honest"`
	Wrong  []answerkey.Way `json:"wrong"`
	Steps  golden.Results  `json:"steps"`

	key *answerkey.Key
}

// Explain explains the mark of the student with an id, login or email address.
func Explain(c *grade.Class, identity string) (*Explanation, error) {
	i, err := c.Index.Find(identity)
	if err != nil {
		return nil, err
	}
	r, entry := &c.Results[i], c.Key.Entries[i]
	e := &Explanation{Student: Student{r.ID, r.Name, r}, Honest: entry.Honest, Wrong: entry.Wrong, key: c.Key}
	if entry.Steps != nil {
		err = json.Unmarshal(entry.Steps, &e.Steps)
	}
	return e, err
}

func (e *Explanation) String() string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s: %s\n", strings.TrimSpace(e.ID+" "+e.Name), markOf(e.Result).spell(e.key.MaxScore()))
	if e.Source != "" {
		fmt.Fprintf(w, "from %q, against %s\n", e.Source, wayName(e.Way))
	}
	for _, remark := range reasonsToLook(e.Result) {
		fmt.Fprintln(w, Printable(remark))
	}

	fmt.Fprint(w, "\nquestion\tanswer\tkey\tverdict\tpoints\n")
	for i, m := range e.Questions {
		fmt.Fprintf(w, "%s\t%.40s\t%s\t%s\t%s\n", m.Question, Printable(m.Answer),
			grade.Spell(e.key.Questions[i], e.Way.Answers[i]), m.Verdict, spreadsheet.Points(m.Points))
	}
	for _, finding := range findings(e.Result) {
		fmt.Fprintln(w, Printable(finding))
	}

	fmt.Fprint(w, "\nway")
	e.eachComputed(func(_ int, q lessons.Question) { fmt.Fprint(w, "\t", q.Name) })
	for _, way := range slices.Concat(e.Honest, e.Wrong) {
		fmt.Fprint(w, "\n", wayName(way))
		e.eachComputed(func(i int, q lessons.Question) {
			q.Decimals += 2 // enough to see how a value rounds
			fmt.Fprint(w, "\t", grade.Spell(q, way.Answers[i]))
		})
	}
	fmt.Fprintf(w, "\n\nThe steps of the right way:\n\n%s", e.Steps)
	w.Flush()
	return text.String()
}

// findings tells the instructor what lies behind the wrong answers, and what a person has changed.
func findings(r *grade.Result) (lines []string) {
	for _, d := range r.Diagnoses {
		verb := "may explain"
		if d.Certain {
			verb = "explains"
		}
		lines = append(lines, fmt.Sprint(strings.Join(d.Detours, " or "), " ", verb, " ", strings.Join(d.Questions, ", ")))
	}
	if r.Unexplained != nil {
		lines = append(lines, "no known mistake explains "+strings.Join(r.Unexplained.Questions, ", "))
	}
	for _, a := range r.Adjustments {
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("%s: %s", a, a.Reason), ": "))
	}
	return lines
}

func (e *Explanation) eachComputed(visit func(int, lessons.Question)) {
	for i, q := range e.key.Questions {
		if q.Kind != lessons.Written {
			visit(i, q)
		}
	}
}

func wayName(way answerkey.Way) string {
	return cmp.Or(strings.Join(way.Detours, " + "), "the right way")
}

// Printable keeps a student's text from steering a terminal.
func Printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
}
