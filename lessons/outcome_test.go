package lessons_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
)

// Whatever is accepted as results must survive being written and read again.
func FuzzParseOutcome(f *testing.F) {
	f.Add(`{"format": 1, "lesson": "toy", "parameters": {"seed": 18446744073709551615}, "results": [
		{"name": "f1", "value": 0.796, "tolerances": [{"relative": 0.1, "reason": "why"}]},
		{"step": "fit", "name": "t", "columns": ["key", "n"], "rows": [["a", null], [1.0, true]]}]}`)
	f.Add(`{"results": [{"name": "t", "columns": ["key"], "rows": [[]]}]}`)
	f.Add(`{"results": [{"name": "t", "columns": ["key"], "value": 1}]} }`)
	f.Add("\ufeff{\n\"results\": [{\"name\": \"x\", \"value\": NaN}]}")
	f.Fuzz(func(t *testing.T, text string) {
		outcome, err := lessons.ParseOutcome("results.json", []byte(text))
		if err != nil {
			return
		}
		if !json.Valid([]byte(strings.TrimPrefix(text, "\ufeff"))) {
			t.Fatal("text that is not JSON was accepted")
		}
		again, err := lessons.ParseOutcome("again.json", lessons.Must(json.Marshal(outcome)))
		if err != nil {
			t.Fatal(err)
		}
		if differences := golden.Compare(outcome.Results, again.Results); differences != nil {
			t.Errorf("writing the results changed them: %v", differences)
		}
	})
}
