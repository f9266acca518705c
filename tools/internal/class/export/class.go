package export

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/mlref/stats"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
	"github.com/coursecheck/coursecheck/tools/internal/report/page"
)

//go:embed class.html
var classBody string

var classPage = page.New(classBody, template.FuncMap{"points": spreadsheet.Points, "join": strings.Join})

// A Tally is one bar of a chart.
type Tally struct {
	Label, Detail string
	Count         int
	Percent       int // of the bar's full length
}

// A Look is a student whose work needs a person, and why.
type Look struct {
	ID, Name string
	Status   grade.Status
	Reasons  []string
}

type classView struct {
	*Report
	Title                             string
	Reweighted                        []string
	Scored, Graded, Unmarked          int
	Mean, Median                      float64
	Distribution, Questions, Mistakes []Tally
	Looks                             []Look
	Missing, Unexplained              []string
	Everyone                          iter.Seq[studentView] // made one at a time, which spares a large class's memory
}

type studentView struct {
	ID, Name, Score, Feedback string
	Badges                    []badge
	Answers                   template.HTML // a table row for each
	Remarks                   []string
}

type badge struct{ Text, Tone string }

func (f *Folder) writeClassPage(c *grade.Class, r *Report) error {
	view := classView{
		Report: r, Title: c.Key.Title, Reweighted: c.Reweighted,
		Graded: c.Count(grade.Graded), Unmarked: c.Count(grade.Unmarked),
		Questions: successes(c), Mistakes: Mistakes(c), Looks: Looks(c),
		Missing:     IDs(c, func(r *grade.Result) bool { return r.Status == grade.Missing }),
		Unexplained: IDs(c, (*grade.Result).IsUnexplained),
	}
	view.Everyone = func(yield func(studentView) bool) {
		for i := range c.Results {
			if !yield(viewStudent(c.Key, &c.Results[i])) {
				return
			}
		}
	}
	var scores []float64
	for i := range c.Results {
		if score := c.Results[i].Score; score != nil {
			scores = append(scores, *score)
		}
	}
	if view.Scored = len(scores); view.Scored > 0 {
		view.Mean, view.Median = stats.Mean(scores), stats.Median(scores)
		view.Distribution = distribution(scores, r.MaxScore)
	}
	return f.dir.Stream(ClassFile, private, func(w io.Writer) error {
		return classPage.Stream(w, "Class: "+c.Key.Title, view)
	})
}

func viewStudent(key *answerkey.Key, r *grade.Result) studentView {
	v := studentView{ID: r.ID, Name: r.Name, Feedback: feedbackPath(r), Remarks: append(findings(r), reasonsToLook(r)...)}
	if r.Score != nil {
		v.Score = spreadsheet.Points(*r.Score)
	}
	if r.Source != "" {
		v.Remarks = append(v.Remarks, "read from "+r.Source)
	}
	addBadge := func(applies bool, text, tone string) {
		if applies {
			v.Badges = append(v.Badges, badge{text, tone})
		}
	}
	addBadge(r.Status != grade.Graded, string(r.Status), "warn")
	addBadge(r.Late == grade.Late, "late", "warn")
	addBadge(r.IsUnexplained(), "unexplained", "warn")
	for _, flag := range r.Flags {
		addBadge(true, flag, "bad")
	}
	for _, mistake := range r.MistakeLabels() {
		addBadge(true, mistake, "muted")
	}
	var rows markup
	for i, m := range r.Questions {
		if r.Cause == "" || r.Adjustment(m.Question) != nil {
			rows.add("\n"+`<tr><td class="long">%s</td><td class="long">%s</td><td class="long">%s</td>`+
				`<td class="number">%s</td></tr>`,
				m.Question, m.Answer, grade.Spell(key.Questions[i], r.Way.Answers[i]), earned(r, i))
		}
	}
	v.Answers = rows.html()
	return v
}

// IDs lists the students whose result meets a condition.
func IDs(c *grade.Class, holds func(*grade.Result) bool) (ids []string) {
	for i := range c.Results {
		if holds(&c.Results[i]) {
			ids = append(ids, c.Results[i].ID)
		}
	}
	return ids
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
		if q.Points == 0 {
			continue
		}
		full, marked := 0, 0
		for _, r := range c.Results {
			if r.Settled(i) {
				if marked++; r.Questions[i].Points >= q.Points {
					full++
				}
			}
		}
		tallies = append(tallies, Tally{q.Name, fmt.Sprintf("%d of %d", full, marked), full, percent(full, marked)})
	}
	return tallies
}

// Mistakes counts who made each mistake, commonest first. Those who only possibly made it are counted apart.
func Mistakes(c *grade.Class) (tallies []Tally) {
	byLabel, most := map[string]Tally{}, 0
	for _, r := range c.Results {
		for i, label := range r.MistakeLabels() {
			byLabel[label] = Tally{
				Label: label, Detail: c.Key.Detour(r.Mistakes[i]).Feedback, Count: byLabel[label].Count + 1,
			}
			most = max(most, byLabel[label].Count)
		}
	}
	for _, tally := range byLabel {
		tally.Percent = percent(tally.Count, most)
		tallies = append(tallies, tally)
	}
	slices.SortFunc(tallies, func(a, b Tally) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Label, b.Label)) })
	return tallies
}

// Looks lists the work that needs a person, apart from written answers.
func Looks(c *grade.Class) (looks []Look) {
	for i := range c.Results {
		r := &c.Results[i]
		reasons := reasonsToLook(r)
		if onlyMissing := r.Status == grade.Missing && len(reasons) == 1; len(reasons) > 0 && !onlyMissing {
			looks = append(looks, Look{r.ID, r.Name, r.Status, reasons})
		}
	}
	return looks
}

func reasonsToLook(r *grade.Result) []string {
	reasons := append(r.Concerns(), r.Flags...)
	if late := r.LateNote(); late != "" {
		reasons = append(reasons, late)
	}
	return reasons
}
