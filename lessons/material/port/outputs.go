package port

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/lessons/material/output"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
)

// An Output is the numbers of a notebook that one result of its port must hold: those of a table, of an array, or of
// consecutive lines with the same words.
type Output struct {
	Name    string
	Cell    int
	Numbers []*output.Value
	IsCut   bool // an ellipsis stands for some of its numbers, so the rest have no known position

	stored []output.Value // all that its cell shows
	words  string
	open   int // how many brackets are open at the end of its last line
}

// Outputs lists a notebook's stored outputs. Each is named after its words, or else after the end of its cell's code,
// and not after its position, so that a new cell renames nothing.
func Outputs(n *notebook.Notebook) (all []*Output) {
	name := rerun.NewNamer()
	for _, cell := range n.Cells {
		for _, o := range outputsOf(cell) {
			o.Name = name(cmp.Or(o.Name, lastStatement(cell.Source.String())))
			all = append(all, o)
		}
	}
	return all
}

func outputsOf(cell notebook.Cell) (all []*Output) {
	stored, headers := rerun.Stored(cell), headerLines(cell)
	last := &Output{}
	for _, line := range linesOf(stored) {
		words, form := wordsOf(line), line[0].Form
		if form == output.Table {
			words = " " // All rows of a table are one output.
		}
		continues := len(all) > 0 && (last.open > 0 || words == last.words || words == "" && isEllipsis(line[0]))
		if !continues {
			next := &Output{Name: strings.TrimSpace(words), Cell: cell.Number, stored: stored, words: words}
			if words == "" && len(last.Numbers) == 0 { // It stands under a title.
				next.Name = last.Name
			}
			last, all = next, append(all, next)
		}
		last.open += strings.Count(line[0].Context, "[") - strings.Count(line[0].Context, "]")
		last.IsCut = last.IsCut || slices.ContainsFunc(line, isEllipsis) && (last.open > 0 || !endsInWords(line))
		for _, v := range line {
			// Of what only some versions print, sizes are left out, and the averages of a report are kept.
			isSize := v.IsOptional() && !strings.Contains(v.Context, ".")
			if v.Kind == output.Number && !v.IsSetting() && !isSize && !(form == output.Table && headers[v.Line]) {
				last.Numbers = append(last.Numbers, v)
			}
		}
	}
	if all = slices.DeleteFunc(all, func(o *Output) bool { return o.Numbers == nil }); len(all) <= mostPerCell {
		return all
	}
	whole := &Output{Cell: cell.Number, stored: stored}
	for _, o := range all {
		whole.Numbers, whole.IsCut = append(whole.Numbers, o.Numbers...), whole.IsCut || o.IsCut
	}
	return []*Output{whole}
}

// mostPerCell is the most outputs that a cell is divided into. One with more prints a long text, such as the description
// of a data set, which is better recorded or left out under one name.
const mostPerCell = 10

func isEllipsis(v *output.Value) bool { return v.Kind == output.Ellipsis && !v.IsSetting() }

// endsInWords tells the dots of "Fitting... 0.93" from those of a shortened array or table.
func endsInWords(line []*output.Value) bool {
	i := slices.IndexFunc(line, isEllipsis)
	return line[i].Form != output.Table && i > 0 && strings.Contains(line[i].Context, line[i-1].Text+"..")
}

// linesOf divides a cell's values into lines. It leaves out the text that repeats each table.
func linesOf(values []output.Value) (lines [][]*output.Value) {
	for i := range values {
		v := &values[i]
		if v.Form == output.TableText {
			continue
		}
		if i == 0 || v.Form != values[i-1].Form || v.Row() != values[i-1].Row() {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], v)
	}
	return lines
}

func wordsOf(line []*output.Value) string {
	var words []string
	for _, v := range line {
		if v.Kind == output.Word && v.Text != "nan" {
			words = append(words, v.Text)
		}
	}
	return strings.Join(words, " ")
}

// headerLines returns the lines of the file that hold only the headers of a table: its column names and its index.
func headerLines(cell notebook.Cell) map[int]bool {
	headers := map[int]bool{}
	for _, o := range cell.Outputs {
		for at, line := range o.HTML.Lines() {
			if strings.Contains(line, "<td") {
				headers[at] = false
			} else if _, seen := headers[at]; !seen && strings.Contains(line, "<th") {
				headers[at] = true
			}
		}
	}
	return headers
}

// statementStart matches a line that begins a statement at the top level.
var statementStart = regexp.MustCompile(`(?m)^[\pL_].*`)

func lastStatement(code string) string {
	starts := statementStart.FindAllString(code, -1)
	if starts == nil {
		return ""
	}
	return starts[len(starts)-1]
}

// printed returns the precision of each number. NumPy prints all floats of an array to the same decimals, but drops
// their last zeros, so those are put back: [0.5 0.25 1.] is [0.50 0.25 1.00].
func (o *Output) printed() []lessons.Printed {
	first := o.Numbers[0].Context
	isArray := strings.Contains(first, "array(") || strings.Contains(first, "[") && !strings.Contains(first, ",")
	isPadded := func(v *output.Value) bool { return isArray && !v.IsWhole() && v.Printed.Exponent == 0 }
	decimals := 1
	for _, v := range o.Numbers {
		if isPadded(v) {
			decimals = max(decimals, v.Printed.Decimals())
		}
	}
	all := make([]lessons.Printed, len(o.Numbers))
	for i, v := range o.Numbers {
		if all[i] = v.Printed; isPadded(v) {
			all[i] = lessons.Printed{Digits: "0." + strings.Repeat("0", decimals)}.Reprint(v.Number)
		}
	}
	return all
}
