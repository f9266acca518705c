package rerun

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/document"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/lessons/material/output"
)

// Prose may quote this many of the cells that show numbers above it, and this many below it.
const (
	cellsAbove = 3
	cellsBelow = 2
)

// A number is suspect if it lies within this share of an output that shows at most so many numbers, and is at
// most so many cells away. Among more, some would always be near.
const (
	nearShare      = 0.1
	mostForSuspect = 12
	suspectReach   = 6
)

// prose judges the numbers of the Markdown cells, and returns the status of each cell that quotes an output.
func (j *judge) prose() (map[int]lessons.Status, error) {
	markdown := slices.DeleteFunc(slices.Clone(j.document.Cells), func(c notebook.Cell) bool {
		return c.Kind != notebook.Markdown
	})
	text, err := document.FromNotebook(j.Path, &notebook.Notebook{Cells: markdown})
	if err != nil {
		return nil, err
	}
	statuses := map[int]lessons.Status{}
	for i := range text.Numbers {
		// A single digit equals some output by chance far too often.
		if n := &text.Numbers[i]; !n.Unusual && !n.Incidental && output.Significant(n.Printed) >= 2 {
			status, at := j.quotation(n), n.Passage.Cell
			if status != "" && (statuses[at] == "" || statuses[at] == lessons.Holds || status == lessons.Stale) {
				statuses[at] = status
			}
		}
	}
	return statuses, nil
}

// quotation judges one number. It returns "" if the number seems to quote nothing.
func (j *judge) quotation(n *document.Number) lessons.Status {
	nearby := j.nearby(n.Passage.Cell)
	if slices.ContainsFunc(nearby, func(c *check) bool { return c.gives(n.Printed) }) {
		return ""
	}
	var source *check
	var quoted *output.Value
	var holder *check
	for _, c := range nearby {
		if v := quotedIn(c.expected, n.Printed); v != nil && quoted == nil {
			source, quoted = c, v
		}
		if holder == nil && quotedIn(c.values, n.Printed) != nil {
			holder = c
		}
	}
	f := &lessons.Finding{Line: int(n.Line), Cell: n.Passage.Cell, Printed: n.Text(), Code: n.Passage.Text}
	switch {
	case holder != nil && holder.expected == nil:
		return lessons.Unchecked // had it been stale, nothing would have told us
	case holder != nil && (quoted == nil || !j.isLuck(source, n.Printed)):
		return lessons.Holds
	case quoted == nil:
		return j.suspect(n, nearby, f)
	case j.ofCell[source.cell] == nil:
		return "" // the output is a timing, say
	}

	origin := j.ofCell[source.cell]
	isQuoted := func(p output.Pair) bool { return p.Stored == quoted }
	if origin.Status == lessons.Stale && !slices.ContainsFunc(source.changes, isQuoted) {
		return lessons.Holds // other values of that cell have changed
	}
	f.Status, f.Fails = origin.Status, origin.Fails
	f.Message = fmt.Sprintf("the text quotes %s from cell %d", n.Text(), source.Number)
	for _, p := range source.changes {
		if isQuoted(p) && p.Computed != nil && p.Computed.Kind == output.Number {
			f.Computed = n.Correction(p.Computed.Exact*scale(n.Printed, quoted), false).String()
			f.Message = fmt.Sprintf("the text says %s, and cell %d now gives %s", n.Text(), source.Number, f.Computed)
		}
	}
	if f.Status == lessons.Stale { // the sentence has to be edited too, so it gets a line of its own
		f.Cause = source.remedy()
		j.report(f, nil)
	} else {
		j.report(f, j.causeOf[origin])
	}
	return f.Status
}

// isLuck reports whether some rerun of a cell does not give a number of the prose.
func (j *judge) isLuck(c *check, p lessons.Printed) bool {
	f := j.ofCell[c.cell]
	return f != nil && f.Status != lessons.Stale &&
		slices.ContainsFunc(slices.Concat(j.entropy, j.lastBits), func(e *execution) bool {
			return c.moves([]*execution{e}) && quotedIn(c.in(e).values, p) == nil
		})
}

func (j *judge) suspect(n *document.Number, nearby []*check, f *lessons.Finding) lessons.Status {
	inList := strings.Contains(n.Text(), ",") && strings.IndexAny(n.Passage.Text[n.End:], "]),") == 0
	if isRound := n.Decimals() == 0 && (!n.Percent || strings.HasSuffix(n.Digits, "0")); isRound || inList {
		return ""
	}
	nearest := nearShare
	for _, c := range nearby {
		numbers := numbersIn(c.values)
		for _, v := range numbers {
			distance := math.Abs(v.Exact/n.Value() - 1)
			cutShort := math.Abs(v.Exact) > math.Abs(n.Value()) && math.Abs(v.Exact-n.Value()) < n.Unit()
			if len(numbers) > mostForSuspect || v.IsWhole() || distance > nearest ||
				max(c.Number-f.Cell, f.Cell-c.Number) > suspectReach {
				continue
			}
			if cutShort {
				return "" // the author dropped digits without rounding
			}
			nearest, f.Computed = distance, n.Correction(v.Exact, false).String()
			f.Message = fmt.Sprintf("the text says %s, and cell %d gives %s", n.Text(), c.Number, f.Computed)
		}
	}
	if f.Message == "" {
		return ""
	}
	f.Status = lessons.Suspect
	j.report(f, nil)
	return f.Status
}

// nearby returns the cells that a Markdown cell may quote, the nearest above it first, and the code cells between them.
func (j *judge) nearby(number int) (cells []*check) {
	at, _ := slices.BinarySearchFunc(j.checks, number, func(c *check, n int) int { return cmp.Compare(c.Number, n) })
	for _, side := range []struct{ from, step, most int }{{at - 1, -1, cellsAbove}, {at, 1, cellsBelow}} {
		for i := side.from; 0 <= i && i < len(j.checks) && side.most > 0; i += side.step {
			cells = append(cells, j.checks[i])
			if numbersIn(j.checks[i].values) != nil || numbersIn(j.checks[i].expected) != nil {
				side.most--
			}
		}
	}
	return cells
}

var literal = regexp.MustCompile(`\b\d+\.?\d*(?:e-?\d+)?|\.\d+`)

// gives reports whether the cell's code states a number, which is then a given value and no result.
func (c *check) gives(p lessons.Printed) bool {
	return slices.ContainsFunc(c.statements, func(s *statement) bool {
		return slices.ContainsFunc(literal.FindAllString(s.Code, -1), func(text string) bool {
			value, _ := strconv.ParseFloat(text, 64)
			return value == p.Value()
		})
	})
}

func numbersIn(values []output.Value) (numbers []*output.Value) {
	for i := range values {
		if v := &values[i]; v.Kind == output.Number && v.Form != output.TableText && !v.IsTruth() {
			numbers = append(numbers, v)
		}
	}
	return numbers
}

// quotedIn returns the value that rounds to a number of the prose. A cell must show fewer numbers than a third
// of those that can be written with as many digits, or a match would be luck.
func quotedIn(values []output.Value, p lessons.Printed) *output.Value {
	numbers := numbersIn(values)
	if float64(3*len(numbers)) > math.Pow10(output.Significant(p)) {
		return nil
	}
	for _, v := range numbers {
		if scale(p, v) != 0 {
			return v
		}
	}
	return nil
}

// scale returns the factor by which a value rounds to a number of the prose, or 0 if it does not. Either of the
// two may be a percentage without its sign.
func scale(p lessons.Printed, v *output.Value) float64 {
	factors := []float64{1}
	if p.Percent && !v.Printed.Percent && !v.IsWhole() {
		factors = append(factors, 0.01)
	} else if !p.Percent && p.Decimals() > 0 {
		factors = append(factors, 100)
	}
	for _, factor := range factors {
		if math.Abs(v.Number*factor-p.Value()) <= p.Unit()/2*(1+1e-9) {
			return factor
		}
	}
	return 0
}
