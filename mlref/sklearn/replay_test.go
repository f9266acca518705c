package sklearn_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref/sklearn"
)

// An example is a call that testdata/examples.py recorded, and the start of
// the opinion that it must get. A star there stands for any text.
type example struct {
	Want   string
	Record []byte
}

func read(tb testing.TB, name string) (examples []example) {
	file, err := os.Open("testdata/" + name + ".jsonl.gz")
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		tb.Fatal(err)
	}
	for lines := json.NewDecoder(text); lines.More(); {
		var e example
		if err := lines.Decode(&e); err != nil {
			tb.Fatal(err)
		}
		examples = append(examples, e)
	}
	return examples
}

func TestOpinions(t *testing.T) {
	for _, name := range []string{"reference", "release-1.3.2"} {
		var replay sklearn.Replay
		for i, e := range read(t, name) {
			opinion := replay.Check(e.Record)
			want := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(e.Want), `\*`, ".*"))
			if got := string(opinion.Verdict) + ": " + opinion.Cause; !want.MatchString(got) {
				t.Errorf("%s, call %d, %s: got %s, want %s", name, i, opinion.Call, got, e.Want)
			}
		}
	}
}

func TestEveryEntryHasAConfirmedExample(t *testing.T) {
	examples := read(t, "reference")
	for _, c := range sklearn.Counterparts() {
		name := []byte(c.Python[strings.LastIndex(c.Python, "."):] + `"`)
		shows := func(e example) bool { return e.Want == "confirmed" && bytes.Contains(e.Record, name) }
		if c.Options != nil && !slices.ContainsFunc(examples, shows) {
			t.Errorf("testdata/examples.py never calls %s", c.Python)
		}
	}
}

// A result's numbers come last in its record, so this changes what scikit-learn is said to have returned.
func TestAChangedResultIsNotConfirmed(t *testing.T) {
	var replay sklearn.Replay
	changed := 0
	for i, e := range read(t, "reference") {
		header, _, _ := bytes.Cut(e.Record, []byte("\n"))
		if e.Want == "confirmed" && bytes.Contains(header, []byte(`"result": {"kind": "array"`)) {
			record := slices.Clone(e.Record)
			last := record[len(record)-8:]
			value := math.Float64frombits(binary.LittleEndian.Uint64(last))
			binary.LittleEndian.PutUint64(last, math.Float64bits(value+1))
			if opinion := replay.Check(record); opinion.Verdict == sklearn.Confirmed {
				t.Errorf("call %d, %s, is confirmed with %v in place of %v", i, opinion.Call, value+1, value)
			}
			changed++
		}
		replay.Check(e.Record)
	}
	if changed < 100 {
		t.Errorf("only %d results were changed", changed)
	}
}

func FuzzCheck(f *testing.F) {
	for _, e := range read(f, "release-1.3.2") {
		f.Add(e.Record)
		f.Add(e.Record[:len(e.Record)-9])
	}
	f.Add([]byte("null\n"))
	f.Add([]byte(`{"arguments": {}}`))
	f.Fuzz(func(t *testing.T, record []byte) {
		opinion := new(sklearn.Replay).Check(record)
		if opinion.Verdict == "" || (opinion.Cause == "") != (opinion.Verdict == sklearn.Confirmed) {
			t.Errorf("got %+v", opinion)
		}
	})
}
