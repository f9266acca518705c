package notebook_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const sample = `{
 "cells": [
  {"cell_type": "markdown", "metadata": {"tags": [1e-3, true, {"a": "]\\"}]}, "source": [
    "# Оцінка\n",
    "a \"quoted\" \u2212 sign"]},
  {"cell_type": "code", "execution_count": 1, "outputs": [
    {"name": "stdout", "output_type": "stream", "text": ["rows = 12\n", "f1 = 0."]},
    {"name": "stderr", "output_type": "stream", "text": "a warning\n"},
    {"name": "stdout", "output_type": "stream", "text": "796\n"},
    {"data": {"image/png": "AAAA", "text/html": ["<td>3</td>"],
              "text/plain": ["3"]}, "output_type": "execute_result"},
    {"name": "stdout", "output_type": "stream", "text": "done"},
    {"ename": "KeyError", "evalue": "'x'", "output_type": "error", "traceback": ["..."]}],
   "source": "print(1)\nprint(2)"}
 ],
 "nbformat": 4
}`

func TestReadsEachPieceWithItsLine(t *testing.T) {
	want := []string{
		"1 markdown 4 # Оцінка", `1 markdown 5 a "quoted" − sign`,
		"2 code 14 print(1)", "2 code 14 print(2)",
		"2 stdout 7 rows = 12", "2 stdout 7 f1 = 0.796", "2 stderr 8 a warning",
		"2 execute_result 11 3", "2 html 10 <td>3</td>", "2 stdout 12 done", "2 error 13 KeyError: 'x'",
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for _, saved := range []string{sample, "\ufeff" + sample, strings.ReplaceAll(sample, "\n", "\r\n"), utf16} {
		n, err := notebook.Parse([]byte(saved))
		if err != nil || !notebook.Resembles([]byte(saved)) {
			t.Fatalf("not read: %v", err)
		}
		var got []string
		for _, cell := range n.Cells {
			add := func(kind any, text notebook.Text) {
				for line, content := range text.Lines() {
					got = append(got, fmt.Sprintf("%d %s %d %s", cell.Number, kind, line, content))
				}
			}
			add(cell.Kind, cell.Source)
			for _, output := range cell.Outputs {
				add(output.Kind, output.Text)
				add("html", output.HTML)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
		printed := n.Cells[1].Outputs[0].Text
		if line := printed.LineAt(strings.Index(printed.String(), "796")); line != 9 {
			t.Errorf("the end of the split print is on line %d, want 9", line)
		}
	}
}

func TestNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]error{
		" \n":           notebook.ErrEmpty,
		`{"cells": []}`: notebook.ErrEmpty,
		`{"cells": [{"cell_type": "code", "source": []}]}`: notebook.ErrEmpty,
		"f1 = 0.796":                 notebook.ErrNotNotebook,
		"12":                         notebook.ErrNotNotebook,
		`{"a": 1}`:                   notebook.ErrNotNotebook,
		`{"worksheets": []}`:         notebook.ErrNotNotebook,
		`{"cells": [{"source": 3}]}`: notebook.ErrNotNotebook,
		sample + sample:              notebook.ErrNotNotebook,
		strings.Repeat("[", 20_000):  notebook.ErrNotNotebook,
	} {
		if _, err := notebook.Parse([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%.40q: got %v, want %v", text, err, want)
		}
	}
	for end := 1; end < len(sample); end++ {
		if _, err := notebook.Parse([]byte(sample[:end])); !errors.Is(err, notebook.ErrTruncated) {
			t.Fatalf("cut at %d: %v", end, err)
		}
	}
}

func TestNeverRun(t *testing.T) {
	for text, want := range map[string]bool{
		sample: false,
		`{"cells": [{"cell_type": "markdown", "source": "f1 = 0.796"}]}`:                            false,
		`{"cells": [{"cell_type": "code", "source": "x", "execution_count": 2, "outputs": []}]}`:    false,
		`{"cells": [{"cell_type": "code", "source": "x", "execution_count": null, "outputs": []}]}`: true,
	} {
		if n, err := notebook.Parse([]byte(text)); err != nil || n.NeverRun() != want {
			t.Errorf("%.70s: want %v, error %v", text, want, err)
		}
	}
}

// FuzzParse also checks that any text comes back as encoding/json stored it.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add(`a\n\\"` + "\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = notebook.Parse([]byte(text))
		source := "x" + string([]rune(text))
		stored, _ := json.Marshal(strings.SplitAfter(source, "\n"))
		n, err := notebook.Parse(fmt.Appendf(nil, `{"metadata": %s, "cells": [{"source": %[1]s}]}`, stored))
		if err != nil || n.Cells[0].Source.String() != source {
			t.Errorf("%s was read as %v, %v", stored, n, err)
		}
	})
}

func BenchmarkParse10MB(b *testing.B) {
	lines := strings.Repeat(`"epoch 12: loss 0.123456, accuracy 0.9876\n",`+"\n", 220_000)
	data := []byte(`{"cells": [{"outputs": [{"output_type": "stream", "text": [` + lines + `""]}]}]}`)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := notebook.Parse(data); err != nil {
			b.Fatal(err)
		}
	}
}
