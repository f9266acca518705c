package golden

import (
	"fmt"
	"strings"
)

// A Change is a kind of [Difference].
type Change string

// What is missing is only in the golden, and what is extra is only in the run.
const (
	ValueChanged     Change = "changed"
	MissingResult    Change = "missing result"
	ExtraResult      Change = "extra result"
	MissingRow       Change = "missing row"
	ExtraRow         Change = "extra row"
	MissingColumn    Change = "missing column"
	ExtraColumn      Change = "extra column"
	RowsReordered    Change = "rows reordered"
	ColumnsReordered Change = "columns reordered"
	Reshaped         Change = "a table on one side only"
	ToleranceChanged Change = "tolerance changed"
	OrphanedFile     Change = "orphaned golden"
)

// A Difference is one way in which a run departs from what was wanted.
type Difference struct {
	Step   string `json:"step"`
	At     Ref    `json:"at"`
	Change Change `json:"change"`
	Want   Value  `json:"want"`
	Got    Value  `json:"got"`
}

func (d Difference) String() string {
	if d.Change != ValueChanged {
		return fmt.Sprintf("%s: %s", d.At, d.Change)
	}
	text := fmt.Sprintf("%s: want %s, got %s", d.At, d.Want, d.Got)
	want, wantNumber := d.Want.Number()
	if got, gotNumber := d.Got.Number(); wantNumber && gotNumber {
		text += fmt.Sprintf(" (difference %+.3g)", got-want)
	}
	return text
}

// Headline names the first result that moved. There must be at least one difference.
func Headline(differences []Difference) string {
	return fmt.Sprintf("first to move: %s, in step %s", differences[0].At.Result, differences[0].Step)
}

// Explain gives the [Headline], then lists the differences under
// their steps, one a line.
func Explain(differences []Difference) string {
	if len(differences) == 0 {
		return ""
	}
	var text strings.Builder
	fmt.Fprintln(&text, Headline(differences))
	for i, d := range differences {
		if i == 0 || d.Step != differences[i-1].Step {
			fmt.Fprintf(&text, "%s%s\n", d.Step, Extension)
		}
		fmt.Fprintf(&text, "  %s\n", d)
	}
	return text.String()
}
