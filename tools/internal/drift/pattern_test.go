package drift_test

import (
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/drift"
)

// table reads rows that are separated by semicolons.
func table(rows string) golden.Results {
	text := "coursecheck golden 1\nreason:\nt:\n " + strings.ReplaceAll(rows, ";", "\n") + "\nend"
	return lessons.Must(golden.Parse("fit", []byte(text))).Results
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		name, accepted, other string
		want                  lessons.Pattern
	}{
		{"one component negated", `k a b; 0 0.6 0.8; 1 0.8 -0.6`, `k a b; 0 0.6 0.8; 1 -0.8 0.6000000000001`, lessons.FlippedSigns},
		{"keyed rows", `k a; "x" 1; "y" 2`, `k a; "y" 2; "x" 1`, lessons.ReorderedRows},
		{"numbered rows", `k a b; 0 "x" 1.5; 1 "y" 2.5`, `k a b; 0 "y" 2.5; 1 "x" 1.5`, lessons.ReorderedRows},
		{"cluster numbers", `k c; 0 0; 1 0; 2 1; 3 2`, `k c; 0 2; 1 2; 2 0; 3 1`, lessons.SwappedLabels},
		{"a confusion matrix", `k no yes; "no" 733 21; "yes" 24 122`, `k no yes; "no" 122 24; "yes" 21 733`, lessons.SwappedLabels},
		{"one sample in another cluster", `k c; 0 0; 1 0; 2 1; 3 1`, `k c; 0 0; 1 1; 2 1; 3 1`, ""},
		{"a sign and a size", `k a; 0 0.6`, `k a; 0 -0.7`, ""},
		{"reordered and changed", `k a; "x" 1; "y" 2`, `k a; "y" 3; "x" 1`, ""},
		{"a row more", `k a; 0 1`, `k a; 0 -1; 1 1`, ""},
	} {
		changes := drift.Compare(&lessons.Lesson{}, nil, table(c.accepted), table(c.other)).Changes
		if len(changes) != 1 || changes[0].Pattern != c.want {
			t.Errorf("%s: got %+v, want %q", c.name, changes, c.want)
		}
	}
}
