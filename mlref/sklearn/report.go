package sklearn

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A report is the rows of a classification_report. Its figures are compared, and not its layout.
type report struct {
	rows   [][]float64
	digits int
}

// figures returns the report's numbers as Python shows them, beside those of its text or dictionary.
func (r report) figures(python any) (ours, theirs []float64) {
	text, isText := python.(string)
	if !isText {
		for _, row := range namedValues(python) {
			if _, isRow := row.(dict); !isRow {
				row = results{"accuracy": row}
			}
			theirs = append(theirs, mlref.Map(slices.Collect(maps.Values(namedValues(row))), number)...)
		}
		return stats.Sort(slices.Concat(r.rows...)), stats.Sort(theirs)
	}
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	for i, row := range r.rows[:min(len(r.rows), len(lines)-1)] {
		words := strings.Fields(lines[i+1])
		for j, word := range words[len(words)-len(row):] {
			// A figure that lies halfway between two printed ones may round to either.
			figure, printed := row[j], must(strconv.ParseFloat(word, 64))
			if math.Abs(figure-printed) <= 0.5*math.Pow10(-r.digits)+1e-12 {
				figure = printed
			}
			ours, theirs = append(ours, figure), append(theirs, printed)
		}
	}
	return ours, theirs
}

func classificationReport(o *options) any {
	tallies := o.tallies()
	truth, predicted, classes := o.labelVectors()
	scores := []func(metrics.Outcomes) float64{metrics.Outcomes.Precision, metrics.Outcomes.Recall, metrics.Outcomes.F1}
	total := stats.Sum(mlref.Map(tallies, support))
	var rows [][]float64
	row := func(how string, tallies ...metrics.Outcomes) {
		figures := mlref.Map(scores, func(score func(metrics.Outcomes) float64) float64 {
			return average(how, tallies, score).(float64)
		})
		rows = append(rows, append(figures, stats.Sum(mlref.Map(tallies, support))))
	}
	for _, tally := range tallies {
		row("macro", tally)
	}
	isListed := func(label float64) bool { return slices.Contains(classes.numbers, label) }
	if slices.Contains(mlref.Map(slices.Concat(truth.numbers, predicted.numbers), isListed), false) {
		row("micro", tallies...)
	} else if accuracy := metrics.Accuracy(truth.numbers, predicted.numbers); o.is("output_dict") {
		rows = append(rows, []float64{accuracy})
	} else {
		rows = append(rows, []float64{accuracy, total})
	}
	row("macro", tallies...)
	row("weighted", tallies...)
	return report{rows, as[int](o.get("digits"))}
}
