// Package port holds a Go lesson to the notebook that it was ported from. The notebook's stored outputs are the lesson's
// published figures, and the notebook itself is its twin, so nothing is copied or tied by hand.
//
// Each [Output] has a name. The lesson records a result of that name, whose numbers in reading order are the output's.
package port

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
)

// A Notebook is the [lessons.Lesson.Original] of a port.
type Notebook struct {
	Path string // from the top of the course

	// LeftOut gives, by an output's name, the reason why the port does not compute it. It counts as illustrative.
	LeftOut map[string]string
	// Errata gives, by NAME or NAME[ROW].COLUMN, the reason why a stored number is known to be wrong.
	Errata map[string]string
}

// File implements [lessons.Original].
func (n *Notebook) File() string { return n.Path }

func (n *Notebook) outputs(checkout lessons.Checkout) ([]*Output, error) {
	document, err := notebook.Open(checkout.Path(n.Path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", n.Path, err)
	}
	outputs := Outputs(document)
	for _, name := range slices.Sorted(maps.Keys(n.LeftOut)) {
		if !slices.ContainsFunc(outputs, func(o *Output) bool { return o.Name == name }) {
			return nil, fmt.Errorf("%s has no output named %s, which LeftOut lists", n.Path, name)
		}
	}
	return outputs, nil
}

// whyLeftOut returns the reason why an output is not compared, or nothing if it is.
func (n *Notebook) whyLeftOut(o *Output) string {
	if reason, listed := n.LeftOut[o.Name]; listed {
		return cmp.Or(reason, "it is left out")
	} else if o.IsCut {
		return "the notebook shows only a part of " + o.Name
	}
	return ""
}

// Figures implements [lessons.Original]. An output that is left out, or that no result fits, gives only one figure.
func (n *Notebook) Figures(checkout lessons.Checkout, results golden.Results) (figures []lessons.Figure, err error) {
	outputs, err := n.outputs(checkout)
	if err != nil {
		return nil, err
	}
	if len(outputs) == 0 {
		fault := "the notebook stores no output with a number; run it and save it"
		return []lessons.Figure{{File: n.Path, Line: 1, Text: "nothing", Fault: fault}}, nil
	}
	for _, o := range outputs {
		refs, misfit := o.tie(results)
		for i, printed := range o.printed() {
			v := o.Numbers[i]
			f := lessons.Figure{File: n.Path, Line: v.Line, Section: fmt.Sprint("cell ", o.Cell), Text: printed.String()}
			if f.Illustrative = n.whyLeftOut(o); f.Illustrative != "" || misfit != nil {
				if f.Illustrative == "" {
					f.Ref, f.Fault = golden.Ref{Result: o.Name}, misfit.Error()
				}
				figures = append(figures, f)
				break
			}
			f.Ref, f.Erratum = refs[i], n.Errata[refs[i].String()]
			value, _, _ := results.Lookup(f.Ref)
			if _, isBool := value.Any().(bool); isBool {
				f.Text = strconv.FormatBool(v.Number != 0)
			} else { // The notebook may have rounded a half in Python's way or in NumPy's.
				number, _ := value.Number()
				printed.NumPy = !printed.Shows(number)
				f.Number = &printed
			}
			figures = append(figures, f)
		}
	}
	return figures, nil
}

// tie returns the place among the results of each of the output's numbers. A table's keys, labels and undefined values
// are passed over, as they are in the notebook.
func (o *Output) tie(results golden.Results) (refs []golden.Ref, err error) {
	result, found := results.Find(o.Name)
	if !found {
		return nil, fmt.Errorf("cell %d shows %s, and no result has that name", o.Cell, o.Name)
	}
	for ref, value := range (golden.Results{result}).All() {
		_, isLabel := value.Any().(string)
		if isKey := result.IsTable() && ref.Column == result.Columns[0]; !isKey && !isLabel && !value.IsNull() {
			refs = append(refs, ref)
		}
	}
	if len(refs) != len(o.Numbers) {
		return nil, fmt.Errorf("the count of numbers in %s is %d in cell %d, but %d in the result",
			o.Name, len(o.Numbers), o.Cell, len(refs))
	}
	return refs, nil
}
