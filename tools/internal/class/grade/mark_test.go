package grade_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"pgregory.net/rapid"
)

// The same cases on every run; -rapid.seed=0 draws new ones.
func init() { flag.Set("rapid.seed", "1") }

func way(detours string, answers ...any) answerkey.Way {
	return answerkey.Way{Detours: strings.Fields(detours), Answers: mlref.Map(answers, golden.ValueOf)}
}

func verdict(q lessons.Question, exact any, written string) grade.Verdict {
	q.Name = "x"
	key := &answerkey.Key{Questions: []lessons.Question{q}}
	entry := &answerkey.Entry{Honest: []answerkey.Way{way("", exact)}}
	return grade.Mark(key, entry, answer.Read(key.Questions, "x = "+written)).Questions[0].Verdict
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		kind    lessons.AnswerKind
		exact   any
		want    grade.Verdict
		written string
	}{
		{lessons.Decimal, 74.0 / 93, grade.RightAnswer, "0.796|.796|0.7957|0.79569892|0,796"},
		{lessons.Decimal, 74.0 / 93, grade.RightAnswer, "79.6%|79,6 %|np.float64(0.7956989247311828)"},
		{lessons.Decimal, 74.0 / 93, grade.WrongAnswer, "0.795|0.7954|0.7965|79.5|-0.796|1|0.79"},
		{lessons.Decimal, 74.0 / 93, grade.AmbiguousAnswer, "79.6|79.57"},
		{lessons.Decimal, 79.5699, grade.AmbiguousAnswer, "0.795699"},
		{lessons.Decimal, 0.0001, grade.WrongAnswer, "0.02"},
		{lessons.Decimal, 74.0 / 93, grade.TooFewDigits, "0.8|0.80|80%"},
		{lessons.Decimal, 74.0 / 93, grade.UnreadableAnswer, "0.796 or 0.783|abc|nan"},
		{lessons.Decimal, 0.8503, grade.RightAnswer, "0.85"},
		{lessons.Decimal, 0.8125, grade.RightAnswer, "0.812|0.813|0.8125"},
		{lessons.Decimal, 0.79549, grade.RightAnswer, "0.795|0.7955"},
		{lessons.Decimal, -0.0541, grade.RightAnswer, "−0.054"},
		{lessons.Decimal, -0.0001, grade.RightAnswer, "0|-0.0"},
		{lessons.Decimal, 1.521, grade.AmbiguousAnswer, "1,521"},
		{lessons.Decimal, 1521.0, grade.AmbiguousAnswer, "1,521"},
		{lessons.Whole, 1521, grade.RightAnswer, "1 521|1,521|1521.0"},
		{lessons.Whole, 1521, grade.WrongAnswer, "1521.4"},
		{lessons.YesOrNo, true, grade.RightAnswer, "np.True_|Yes|true"},
		{lessons.YesOrNo, true, grade.WrongAnswer, "np.False_"},
		{lessons.Label, "random-forest", grade.RightAnswer, "'Random Forest'|np.str_('random_forest')"},
		{lessons.Label, "duration", grade.AmbiguousAnswer, "num__duration|standardscaler__Duration|duration (months)"},
		{lessons.Label, "age", grade.WrongAnswer, "average|num__amount"},
		{lessons.Label, 10, grade.RightAnswer, "10|10.0"},
		{lessons.Label, 10, grade.WrongAnswer, "100|0.10|-10"},
	} {
		for written := range strings.SplitSeq(c.written, "|") {
			if got := verdict(lessons.Question{Kind: c.kind, Decimals: 3}, c.exact, written); got != c.want {
				t.Errorf("%s for %v is %s, want %s", written, c.exact, got, c.want)
			}
		}
	}
}

// Screening and marking must agree, or an honest student or a mistake slips through.
func TestScreeningVouchesForMarks(t *testing.T) {
	q := lessons.Question{Kind: lessons.Decimal, Decimals: 3, Noise: 1e-4}
	rapid.Check(t, func(t *rapid.T) {
		near := func(label string, reach int) float64 {
			return float64(rapid.IntRange(-reach, reach).Draw(t, label)) * 1e-5
		}
		exact := 0.5 + near("key", 50)
		mistaken, noise, decimals := exact+near("mistake", 200), near("noise", 10), rapid.IntRange(3, 6).Draw(t, "decimals")
		if grade.NearBoundary(q, golden.ValueOf(exact)) {
			return
		}
		if got := verdict(q, exact, fmt.Sprintf("%.*f", decimals, exact+noise)); got != grade.RightAnswer {
			t.Errorf("an honest answer is %s", got)
		}
		screened := !grade.CouldPass(q, golden.ValueOf(mistaken), golden.ValueOf(exact))
		if screened && verdict(q, exact, fmt.Sprintf("%.*f", decimals, mistaken+noise)) == grade.RightAnswer {
			t.Error("a screened mistake is right")
		}
	})
}

func TestDiagnosesAndFlags(t *testing.T) {
	key := &answerkey.Key{
		Detours:   []answerkey.Detour{{Name: "drop", Kind: answerkey.RuledOut}},
		Published: []answerkey.Way{way("", 0.701, 0.702, 0.703, 0.704)},
		Entries: []answerkey.Entry{{
			Honest: []answerkey.Way{way("", 0.811, 0.812, 0.796, 0.214), way("converged", 0.821, 0.812, 0.796, 0.215)},
			Wrong: []answerkey.Way{
				way("leak", 0.811, 0.812, 0.796, 0.211),
				way("accuracy", 0.951, 0.952, 0.796, 0.214),
				way("labels", 0.771, 0.772, 0.8, 0.254),
				way("drop", 0.811, 0.812, 0.796, 0.211),
				way("one-flip", 0.831, 0.832, 0.816, 0.214),
				way("pooled", 0.814, 0.812, 0.796, 0.214),
			},
		}, {
			Student: roster.Student{ID: "s02"},
			Honest:  []answerkey.Way{way("", 0.601, 0.602, 0.603, 0.604)},
			Wrong:   []answerkey.Way{way("leak", 0.601, 0.602, 0.603, 0.601)},
		}},
	}
	for _, name := range []string{"a", "b", "c", "d"} {
		key.Questions = append(key.Questions, lessons.Question{Name: name, Points: 1, Kind: lessons.Decimal, Decimals: 3})
	}
	detector := grade.NewDetector(key)
	for _, c := range []struct {
		story, written string
		score          float64
		found          string
	}{
		{"an alternative", "0.821 0.812 0.796 0.215", 4, ""},
		{"two honest ways mixed", "0.821 0.812 0.796 0.214", 3, "check steps: a"},
		{"a mistake in every answer", "0.951 0.952 0.796 0.214", 2, "accuracy"},
		{"a mistake that drops zeros", "0.771 0.772 0.8 0.254", 0, "labels"},
		{"a mistake, rounded too far", "0.95 0.95 0.80 0.21", 0, "possibly accuracy"},
		{"two detours that give the same", "0.811 0.812 0.796 0.211", 3, "possibly leak or drop"},
		{"a match that could be an accident", "0.814 0.812 0.796 0.214", 3, "possibly pooled"},
		{"answers that any slight slip moves together", "0.831 0.832 0.816 0.214", 1, "possibly one-flip"},
		{"a mistake in one answer only", "0.951 0.812 0.796 0.214", 3, "possibly accuracy"},
		{"a mistake that another answer refutes", "0.951 0.952 0.796 0.3", 1, "possibly accuracy, check again: d"},
		{"two mistakes", "0.951 0.952 0.796 0.211", 1, "possibly accuracy, possibly leak or drop"},
		{"an unknown slip near a known one", "0.807 0.812 0.796 0.211", 2, "check steps: a d"},
		{"one match by chance", "0.5 0.772 0.5 0.5", 0, "check data: a b c d"},
		{"the text's figures", "0.701 0.702 0.703 0.3", 0, "check data: a b c d, the answers match the published lesson"},
		{"a classmate's", "0.601 0.602 0.603 0.604", 0, "check data: a b c d, the answers match the variant of s02"},
		{"a classmate's mistake", "0.601 0.602 0.603 0.601", 0, "check data: a b c d, the answers match the variant of s02"},
	} {
		text := ""
		for i, value := range strings.Fields(c.written) {
			text += key.Questions[i].Name + " = " + value + "\n"
		}
		answers := answer.Read(key.Questions, text)
		marks := grade.Mark(key, &key.Entries[0], answers)
		found := strings.Join(append(findings(marks), detector.Flags(0, answers, marks)...), ", ")
		if marks.Score != c.score || found != c.found {
			t.Errorf("%s: got %v and %q, want %v and %q", c.story, marks.Score, found, c.score, c.found)
		}
	}
}

func findings(marks grade.Marks) (found []string) {
	for _, d := range marks.Diagnoses {
		names := strings.Join(d.Detours, " or ")
		if !d.Certain {
			names = "possibly " + names
		}
		found = append(found, names)
	}
	if u := marks.Unexplained; u != nil {
		found = append(found, fmt.Sprintf("check %s: %s", u.Check, strings.Join(u.Questions, " ")))
	}
	return found
}
