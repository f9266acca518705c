package export

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
	"github.com/coursecheck/coursecheck/tools/internal/report/page"
)

//go:embed class.html
var classBody string

var classPage = page.New(classBody, template.FuncMap{"points": spreadsheet.Points, "feedback": feedbackPath, "join": strings.Join})

// A Tally is one bar of a chart.
type Tally struct {
	Label, Detail string
	Count         int
	Percent       int // of the bar's full length
}

// A Look is a student whose work needs a person, and why.
type Look struct {
	*grade.Result
	Reasons []string
}

func (f *Folder) writeClassPage(c *grade.Class, r *Report) error {
	var scores []float64
	var missing []string
	for _, result := range c.Results {
		if result.Score != nil {
			scores = append(scores, *result.Score)
		} else if result.Status == grade.Missing {
			missing = append(missing, result.ID)
		}
	}
	view := struct {
		*Report
		Title                             string
		Scored, Graded, Unmarked          int
		Mean, Median                      float64
		Distribution, Questions, Mistakes []Tally
		Looks                             []Look
		Missing                           []string
	}{
		Report: r, Title: c.Key.Title, Scored: len(scores), Graded: c.Count(grade.Graded), Unmarked: c.Count(grade.Unmarked),
		Questions: successes(c), Mistakes: Mistakes(c), Looks: Looks(c), Missing: missing,
	}
	if len(scores) > 0 {
		view.Mean, view.Median, view.Distribution = stats.Mean(scores), stats.Median(scores), distribution(scores, r.MaxScore)
	}
	html, err := classPage.Render("Class: "+c.Key.Title, view)
	if err != nil {
		return err
	}
	return f.write(ClassFile, html)
}

// distribution counts scores in at most a dozen bins, each a whole number of points wide.
func distribution(scores []float64, maxScore float64) []Tally {
	const mostBins = 12
	top := int(max(maxScore, slices.Max(scores)))
	width := top/mostBins + 1
	bins := make([]Tally, top/width+1)
	for _, score := range scores {
		bins[int(score)/width].Count++
	}
	tallest := slices.MaxFunc(bins, func(a, b Tally) int { return a.Count - b.Count }).Count
	for i := range bins {
		bins[i].Label, bins[i].Percent = fmt.Sprint(i*width), percent(bins[i].Count, tallest)
		if last := min(top, (i+1)*width-1); last > i*width {
			bins[i].Label += fmt.Sprint("–", last)
		}
	}
	return bins
}

func percent(part, whole int) int {
	return int(math.Round(100 * float64(part) / float64(max(whole, 1))))
}

// successes counts, among the answers that have a mark, those with full points.
func successes(c *grade.Class) (tallies []Tally) {
	for i, q := range c.Key.Questions {
		full, marked := 0, 0
		for _, r := range c.Results {
			if r.Adjustment(q.Name) != nil || r.Cause == "" && !r.Questions[i].Verdict.Pending() {
				if marked++; r.Questions[i].Points >= q.Points {
					full++
				}
			}
		}
		tallies = append(tallies, Tally{q.Name, fmt.Sprintf("%d of %d", full, marked), full, percent(full, marked)})
	}
	return tallies
}

// Mistakes counts who made each mistake, commonest first.
func Mistakes(c *grade.Class) (tallies []Tally) {
	counts, most := map[string]int{}, 0
	for _, r := range c.Results {
		for _, name := range r.Mistakes {
			counts[name]++
			most = max(most, counts[name])
		}
	}
	for name, count := range counts {
		tallies = append(tallies, Tally{name, c.Key.Detour(name).Feedback, count, percent(count, most)})
	}
	slices.SortFunc(tallies, func(a, b Tally) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Label, b.Label)) })
	return tallies
}

// Looks lists the work that needs a person, apart from written answers.
func Looks(c *grade.Class) (looks []Look) {
	for i := range c.Results {
		r := &c.Results[i]
		reasons := append(r.Concerns(), r.Flags...)
		switch r.Late {
		case grade.Late:
			reasons = append(reasons, "late")
		case grade.MaybeLate:
			reasons = append(reasons, "late or not, depending on whether the date is day first")
		}
		if len(reasons) > 0 && r.Status != grade.Missing {
			looks = append(looks, Look{r, reasons})
		}
	}
	return looks
}
