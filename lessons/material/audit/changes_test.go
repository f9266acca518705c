package audit_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/audit"
)

// A change returns other digits for a figure.
type change struct {
	name  string
	apply func(x text, f audit.Finding, random *rand.Rand) string
}

var changes = []change{
	{"last digit", func(_ text, f audit.Finding, random *rand.Rand) string {
		return f.Number.Reprint(f.Number.Value() + f.Number.Unit()*float64(1+random.IntN(3))).String()
	}},
	{"any digits", func(_ text, f audit.Finding, random *rand.Rand) string {
		return f.Number.Reprint((f.Number.Value() + 3*f.Number.Unit()) * (0.3 + 1.2*random.Float64())).String()
	}},
	{"another result", func(x text, f audit.Finding, random *rand.Rand) string {
		var alike []float64
		for _, value := range x.results.All() {
			if v, ok := value.Number(); ok && (math.Abs(v) <= 1) == (math.Abs(f.Number.Value()) <= 1) {
				alike = append(alike, v)
			}
		}
		return f.Number.Reprint(alike[random.IntN(len(alike))]).String()
	}},
	{"a nearby figure", func(x text, f audit.Finding, random *rand.Rand) string {
		at := slices.IndexFunc(x.figures, func(figure lessons.Figure) bool { return figure.Ref == f.Result() })
		if other := x.figures[min(max(at+random.IntN(9)-4, 0), len(x.figures)-1)]; other.Number != nil {
			return other.Text
		}
		return f.Number.String()
	}},
}

// A trial is one changed figure.
type trial struct {
	change    string
	caught    bool // at its line
	noticed   bool // at its line, or as a missing figure
	elsewhere bool // something was reported at another line
}

type tally []trial

func (all tally) where(keep func(trial) bool) tally {
	return slices.DeleteFunc(slices.Clone(all), func(t trial) bool { return !keep(t) })
}

func (all tally) rate() float64 {
	return float64(len(all.where(func(t trial) bool { return t.caught }))) / float64(max(len(all), 1))
}

func (all tally) String() string {
	text := fmt.Sprintf("%.1f%% of %d caught", 100*all.rate(), len(all))
	text += fmt.Sprintf(", %d unnoticed", len(all.where(func(t trial) bool { return !t.noticed })))
	for _, c := range changes {
		text += fmt.Sprintf(", %s %.1f%%", c.name, 100*all.where(func(t trial) bool { return t.change == c.name }).rate())
	}
	return fmt.Sprintf("%s, %d reported at another line", text, len(all.where(func(t trial) bool { return t.elsewhere })))
}

// changeEach changes one right figure at a time; in a text, a published one.
func (x text) changeEach(t *testing.T, lines []string, every int, random *rand.Rand) (trials tally) {
	report := x.audit(lines)
	before, _ := alarms(report)
	for _, f := range report.Findings {
		for _, c := range changes {
			if f.Status != audit.Right || random.IntN(every) > 0 {
				continue
			}
			if strings.HasSuffix(x.name, ".txt") && f.TiedBy() != audit.PublishedOrder {
				continue
			}
			digits := c.apply(x, f, random)
			value, _, _ := x.results.Lookup(f.Result())
			number, _ := value.Number()
			printed := lessons.Must(lessons.ParsePrinted(digits))
			if printed.Digits == f.Number.Digits || math.Abs(printed.Value()-number) <= printed.Unit()*0.501 {
				continue // still right
			}
			line, edited := int(f.Number.Line), slices.Clone(lines)
			edited[line-1] = rewrite(lines[line-1], report, f, digits)
			after := x.audit(edited)
			found, said := alarms(after)
			noticed := len(found) > len(before) || len(after.Missing) > len(report.Missing)
			elsewhere := slices.ContainsFunc(found, func(at int) bool { return at != line && !slices.Contains(before, at) })
			trials = append(trials, trial{c.name, slices.Contains(found, line), noticed, elsewhere})
			if *full && !slices.Contains(found, line) {
				t.Logf("missed, noticed %t, %s: %s:%d: %s as %s %q", noticed, c.name, x.name, line, f.Number.Text(), digits, said)
			}
		}
	}
	return trials
}

// rewrite replaces a number in its line, found by passing over those before it.
func rewrite(line string, report *audit.Report, f audit.Finding, digits string) string {
	at := int(f.Number.Start)
	if f.Number.Passage.Text != line {
		at = 0
		for _, other := range report.Findings {
			if other.Number.Line == f.Number.Line {
				if at += max(strings.Index(line[at:], other.Number.Text()), 0); other.Number == f.Number {
					break
				}
				at += len(other.Number.Text())
			}
		}
	}
	return line[:at] + digits + line[at+len(f.Number.Text()):]
}
