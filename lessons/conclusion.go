package lessons

import (
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
)

// A Conclusion is a statement that the text draws from its numbers.
type Conclusion struct {
	Name      string
	Statement string
	Holds     func(v *Values) bool

	// Refuted says why the statement is false at the default settings. Like an
	// erratum it is then reported, and fails once it holds.
	Refuted string

	// Planted says how the lesson's generated data was made to show the statement.
	// Such data is no evidence for it, so the conclusion must still be true, but
	// is never counted as verified or solid. A run that sets a [File] parameter
	// has real data, and judges the conclusion like any other.
	Planted string
}

// A Truth is what the results say of a conclusion.
type Truth string

// A conclusion is undecided if it reads an undefined or absent result.
const (
	True      Truth = "true"
	False     Truth = "false"
	Undecided Truth = "undecided"
)

// A JudgedConclusion is a conclusion with its truth on one run.
type JudgedConclusion struct {
	Name      string `json:"name"`
	Statement string `json:"statement"`
	Truth     Truth  `json:"truth"`
	Refuted   string `json:"refuted,omitempty"`
	Planted   string `json:"planted,omitempty"` // empty on real data
	Cause     string `json:"cause,omitempty"`   // why it is undecided
}

// AsExpected reports whether the conclusion is true, or false if it is known
// to be refuted.
func (c JudgedConclusion) AsExpected() bool {
	if c.Refuted != "" {
		return c.Truth == False
	}
	return c.Truth == True
}

// Verified reports whether the run is evidence for the statement.
func (c JudgedConclusion) Verified() bool {
	return c.Truth == True && c.Refuted == "" && c.Planted == ""
}

func (c JudgedConclusion) String() string {
	switch {
	case c.Truth == Undecided:
		return fmt.Sprintf("undecided: %s (%s)", c.Statement, c.Cause)
	case c.Refuted == "" && c.Planted != "" && c.Truth == True:
		return fmt.Sprintf("planted: %s (%s)", c.Statement, c.Planted)
	case c.Refuted == "":
		return fmt.Sprintf("%s: %s", c.Truth, c.Statement)
	case c.Truth == False:
		return fmt.Sprintf("refuted: %s (%s)", c.Statement, c.Refuted)
	}
	return "listed as refuted, but now true: " + c.Statement
}

// Conclude judges each of the lesson's conclusions on the results of a run at the default settings.
func (l *Lesson) Conclude(results golden.Results) []JudgedConclusion {
	return l.ConcludeAt(results, nil)
}

// ConcludeAt is [Lesson.Conclude] for a run at other settings.
func (l *Lesson) ConcludeAt(results golden.Results, settings Settings) []JudgedConclusion {
	judged := make([]JudgedConclusion, len(l.Conclusions))
	for i, c := range l.Conclusions {
		if l.readsFile(settings) {
			c.Planted = ""
		}
		judged[i] = c.judge(results)
	}
	return judged
}

func (c Conclusion) judge(results golden.Results) (judged JudgedConclusion) {
	judged = JudgedConclusion{Name: c.Name, Statement: c.Statement, Truth: False, Refuted: c.Refuted, Planted: c.Planted}
	defer func() {
		if cause := recover(); cause != nil {
			judged.Truth, judged.Cause = Undecided, fmt.Sprint(cause)
		}
	}()
	if c.Holds(&Values{results}) {
		judged.Truth = True
	}
	return judged
}

// Values gives a conclusion the results, by NAME or NAME[ROW].COLUMN. Reading
// one that is undefined or absent leaves the conclusion undecided.
type Values struct{ results golden.Results }

// Number returns a metric or a count.
func (v *Values) Number(ref string) float64 { return number(ref, v.value(ref)) }

// Bool returns a yes or no.
func (v *Values) Bool(ref string) bool {
	answer, ok := v.value(ref).Any().(bool)
	if !ok {
		panic(ref + " is not true or false")
	}
	return answer
}

// Text returns a label, or any other value as it would name a row.
func (v *Values) Text(ref string) string { return v.value(ref).Key() }

// Column returns a table's column of numbers, from top to bottom.
func (v *Values) Column(table, column string) (numbers []float64) {
	result, _ := v.results.Find(table)
	j := slices.Index(result.Columns, column)
	if j < 0 {
		panic(fmt.Sprintf("no table %s with a column %s", table, column))
	}
	for _, row := range result.Rows {
		numbers = append(numbers, number(golden.Ref{Result: table, Row: row[0].Key(), Column: column}.String(), row[j]))
	}
	return numbers
}

func (v *Values) value(ref string) golden.Value {
	value, _, err := v.results.Lookup(Must(golden.ParseRef(ref)))
	if Must(value, err).IsNull() {
		panic(ref + " is undefined")
	}
	return value
}

func number(ref string, value golden.Value) float64 {
	n, ok := value.Number()
	if !ok {
		panic(fmt.Sprintf("%s is %s, not a number", ref, value))
	}
	return n
}
