package audit_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/fraud"
	"github.com/coursecheck/coursecheck/lessons/material/audit"
	"github.com/coursecheck/coursecheck/lessons/material/document"
	"github.com/coursecheck/coursecheck/lessons/metrics"
	"github.com/coursecheck/coursecheck/lessons/overfitting"
	"github.com/coursecheck/coursecheck/lessons/pitfalls"
	"github.com/coursecheck/coursecheck/lessons/scoring"
)

var (
	full   = flag.Bool("full", false, "change every figure in every way, and not a sample")
	sample = flag.Int("sample", 1, "with -full, make one in this many changes")
	seed   = flag.Uint64("seed", 1, "of the changes")

	notebooks = flag.String("notebooks", top+"/../shared/notebooks", "a folder of notebooks to change")
)

const top = "../../.."

// A course text, with its lesson's results.
type text struct {
	*audit.Auditor
	name    string
	lines   []string
	results golden.Results
	figures []lessons.Figure
}

func load(t testing.TB, lesson, path string) text {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Skip("the text is absent: ", err)
	}
	results := lessons.Must(course[lesson].Run(nil)).Results // as the command has them, in the order of the analysis
	published := lessons.Must(os.ReadFile(filepath.Join(top, "lessons", lesson, lessons.FiguresFile)))
	figures := lessons.Must(lessons.ParseFigures(lesson, published))
	return text{audit.New(results, figures), filepath.Base(path), strings.Split(string(data), "\n"), results, figures}
}

func courseText(t testing.TB, lesson string) text {
	return load(t, lesson, filepath.Join(top, "../shared/course", lesson+".txt"))
}

func (x text) audit(lines []string) *audit.Report {
	return x.Check(lessons.Must(document.Parse(x.name, []byte(strings.Join(lines, "\n")), nil)))
}

// alarms returns the lines of the wrong figures, without the known errata.
func alarms(r *audit.Report) (lines []int, said []string) {
	for _, f := range r.Findings {
		if f.Status == audit.Wrong && !strings.Contains(f.String(), "known erratum") {
			lines, said = append(lines, int(f.Number.Line)), append(said, r.Line(f))
		}
	}
	return lines, said
}

var course = map[string]*lessons.Lesson{
	"fraud": fraud.Lesson, "overfitting": overfitting.Lesson, "metrics": metrics.Lesson, "scoring": scoring.Lesson, "pitfalls": pitfalls.Lesson,
}

var lessonsWithTexts = []string{"fraud", "overfitting", "metrics", "scoring", "pitfalls"}

func TestTheTextsAsPublished(t *testing.T) {
	errata := map[string][]int{"metrics": {258, 505, 508, 515, 553}}
	for _, lesson := range lessonsWithTexts {
		x := courseText(t, lesson)
		report := x.audit(x.lines)
		t.Log(lesson, report.Summary())
		if len(report.Missing) > 0 {
			t.Error(report.MissingLines())
		}
		var wrong []int
		var tied []string
		for _, f := range report.Findings {
			if f.Status == audit.Wrong {
				wrong = append(wrong, int(f.Number.Line))
			}
			if f.Status != audit.Unchecked {
				tied = append(tied, f.Result().String())
			}
		}
		if !slices.Equal(wrong, errata[lesson]) {
			_, said := alarms(report)
			t.Errorf("%s: wrong at lines %v, want %v: %q", lesson, wrong, errata[lesson], said)
		}
		for _, figure := range x.figures {
			if figure.Number == nil || figure.Illustrative != "" {
				continue
			}
			at := slices.Index(tied, figure.Ref.String())
			if at < 0 {
				t.Errorf("%s: published.txt:%d is not found in its place in the text", lesson, figure.Line)
				break
			}
			tied = tied[at+1:]
		}
	}
}

// TestChangedFigures gives the rates in docs/accuracy.md, with -full -v.
func TestChangedFigures(t *testing.T) {
	for _, e := range edits {
		t.Run(e.name, func(t *testing.T) {
			every, copies := 150, 1
			if *full {
				every, copies = *sample, 25
			}
			var total tally
			falseAlarms := 0
			for _, lesson := range lessonsWithTexts {
				x, random := courseText(t, lesson), rand.New(rand.NewPCG(*seed, 0))
				counted := x.changeEach(t, e.apply(x.lines, random), every, random)
				t.Log(lesson, counted)
				total = append(total, counted...)
				for range copies {
					_, said := alarms(x.audit(e.apply(x.lines, random)))
					for _, alarm := range said {
						t.Log("false alarm:", alarm)
					}
					falseAlarms += len(said)
				}
			}
			copies *= len(lessonsWithTexts)
			t.Logf("all %s; %d false alarms in %d copies", total, falseAlarms, copies)
			least := e.least
			if !*full { // a sample of twenty says little
				least -= 0.15
			}
			if total.rate() < least || falseAlarms > 1+copies/10 {
				t.Errorf("want %.0f%% caught at their line, and few false alarms", 100*least)
			}
		})
	}
}

// A figure that changed beyond recognition is unchecked, which a lesson's own
// test lets pass. Our pages have no decimal that is not a result.
func TestEveryDecimalOfTheReadmesIsChecked(t *testing.T) {
	for _, lesson := range lessonsWithTexts {
		x := load(t, lesson, filepath.Join(top, "lessons", lesson, "README.md"))
		report := x.audit(x.lines)
		for _, f := range report.Findings {
			if n := f.Number; f.Status == audit.Wrong || f.Status == audit.Unchecked && !n.Incidental && (n.Decimals() >= 2 || n.Decimals() == 1 && len(n.Digits) > 3) {
				t.Errorf("%s/%s; if it is not stale, name its result beside it", lesson, report.Line(f))
			}
		}
		if *full {
			t.Log(lesson, x.changeEach(t, x.lines, 1, rand.New(rand.NewPCG(*seed, 0))))
		}
	}
}
