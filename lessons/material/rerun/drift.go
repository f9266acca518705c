package rerun

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/lessons/material/output"
	"golang.org/x/mod/semver"
)

// Versions returns the versions of Python and of the libraries in the surveyed run.
func (n *Notebook) Versions() map[string]string { return n.survey.first.Versions }

// Shown returns the values that each cell showed in the surveyed run, by the cell's number.
func (n *Notebook) Shown() map[int][]output.Value {
	shown := map[int][]output.Value{}
	for _, c := range n.survey.first.cells {
		shown[c.Number] = c.values
	}
	return shown
}

// Errors implements [lessons.Notebook].
func (n *Notebook) Errors() (errors []string) {
	for _, s := range n.survey.first.all() {
		if s.Error != nil && !s.cell.expects(s.Error) {
			errors = append(errors, fmt.Sprintf("cell %d raises %s", s.cell.Number, describeError(s.Error)))
		}
	}
	return errors
}

// FirstChangedCall compares the surveyed runs of one notebook under two Pythons. It describes the first
// scikit-learn call that got the same input and gave another output, or returns "" if none did.
func FirstChangedCall(before, after *Notebook) string {
	others := after.survey.first.all()
	for i, s := range before.survey.first.all() {
		for j := 0; i < len(others) && j < min(len(s.Calls), len(others[i].Calls)); j++ {
			was, is := s.Calls[j], others[i].Calls[j]
			if was.Name == is.Name && was.Input.Same(is.Input) && !was.Output.Same(is.Output) {
				return fmt.Sprintf("%s in cell %d gets the same input and gives another output", was.Name, s.cell.Number) +
					changedParameters(was, is) + changelog(was.Name, before.Versions(), after.Versions())
			}
		}
	}
	return ""
}

func changedParameters(was, is kernel.Call) (text string) {
	for _, name := range slices.Sorted(maps.Keys(was.Parameters)) {
		before := was.Parameters[name]
		after, shared := is.Parameters[name]
		// A release that renames an option leaves one of these in its place, which explains nothing.
		isPlaceholder := func(value string) bool { return value == "'deprecated'" || value == "None" }
		if shared && after != before && !isPlaceholder(before) && !isPlaceholder(after) {
			text += fmt.Sprintf("; %s is %s in place of %s", name, shorten(after, mostQuoted), shorten(before, mostQuoted))
		}
	}
	return text
}

// changelog names the defaults of a call that scikit-learn changed between two environments.
func changelog(call string, before, after map[string]string) (text string) {
	name, _, _ := strings.Cut(call, ".")
	for _, d := range changedDefaults {
		if slices.Contains(strings.Fields(d.names), name) && d.isAhead(before) != d.isAhead(after) {
			text += fmt.Sprintf("; its default before scikit-learn %s was %s", d.version, d.before)
		}
	}
	return text
}

// isAhead reports whether an environment's scikit-learn is older than the change.
func (d changedDefault) isAhead(versions map[string]string) bool {
	parts := strings.SplitN(versions["scikit-learn"], ".", 3)
	return len(parts) > 1 && semver.Compare("v"+parts[0]+"."+parts[1], "v"+d.version) < 0
}
