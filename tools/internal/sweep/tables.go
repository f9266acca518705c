package sweep

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/tools/internal/english"
)

// Summary says what was run, and what was not.
func (r *Report) Summary() string {
	varied := strings.Join(r.Varied, " and ")
	summary := fmt.Sprintf("%s on %s, varying %s", r.Lesson, english.Count(r.Completed, "seed"), varied)
	if len(r.Failures) > 0 {
		summary += fmt.Sprintf("; %d more failed", len(r.Failures))
	}
	if r.Constant > 0 {
		summary += "; " + english.Count(r.Constant, "printed number is", "printed numbers are") + " the same on all"
	}
	for _, failure := range r.Errors {
		summary += "; " + failure
	}
	if r.Interrupted {
		summary += fmt.Sprintf("; interrupted before all %d", r.Seeds)
	}
	return summary + "."
}

// Mark returns solid, fragile, never, planted or undecided.
func (s Share) Mark() string {
	switch {
	case s.Decided == 0:
		return "undecided"
	case s.Planted != "":
		return "planted"
	case s.Holds == 0:
		return "never"
	case s.Fragile:
		return "fragile"
	}
	return "solid"
}

// ConclusionTable has a header row, then a row for each conclusion.
func (r *Report) ConclusionTable() [][]string {
	rows := [][]string{{"verdict", "holds on", "share", "95% interval", "conclusion"}}
	for _, s := range r.Conclusions {
		count := fmt.Sprintf("%d of %d", s.Holds, s.Decided)
		if s.Undecided > 0 {
			count += fmt.Sprintf(" (%d undecided)", s.Undecided)
		}
		statement := s.Statement
		if s.Planted != "" {
			statement += " (" + s.Planted + ")"
		}
		interval := percent(s.Low) + " to " + percent(s.High)
		rows = append(rows, []string{s.Mark(), count, percent(s.Share), interval, statement})
	}
	return rows
}

// HeadlineTable has a header row, then a row for each headline figure.
func (r *Report) HeadlineTable() [][]string {
	rows := [][]string{{
		"figure", "published", "seeds below it", "equal to it", "min", "5%", "median", "95%", "max", "undefined",
	}}
	for _, s := range r.Headlines {
		rows = append(rows, []string{
			cmp.Or(s.Place, s.Result.String()), cmp.Or(s.Printed, "("+short(s.Own)+")"), percent(s.Rank), percent(s.Tied),
			short(s.Min), short(s.P5), short(s.Median), short(s.P95), short(s.Max), strconv.Itoa(s.Undefined),
		})
	}
	return rows
}

func percent(share golden.Value) string {
	if number, defined := share.Number(); defined {
		return fmt.Sprintf("%.1f%%", 100*number)
	}
	return "-"
}

func short(value golden.Value) string {
	switch number, defined := value.Number(); {
	case !defined:
		return "-"
	case math.Abs(number) >= 100 && math.Abs(number) < 1e7:
		return fmt.Sprintf("%.0f", number)
	default:
		return fmt.Sprintf("%.3g", number)
	}
}
