package document_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/document"
	"golang.org/x/text/encoding/charmap"
)

func read(t *testing.T, name, text string, describe func(document.Number) string) string {
	t.Helper()
	d, err := document.Parse(name, []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, n := range d.Numbers {
		found = append(found, describe(n))
	}
	return strings.Join(found, " ")
}

// An unusual reading is in brackets, and an incidental number has a question mark.
func TestReadsNumbersAsAuthorsWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"is 0.796, or .796; 0,796.":               "0.796 0.796 0.796",
		"79.6%, 79,6 % and $79{,}6\\,\\%$":        "79.6% 79.6% 79.6%",
		"is −0.054, –3 or (-2)":                   "-0.054 -3 -2",
		"from 12-17, and 35 - 0.5":                "12 17 35 0.5 [-0.5]",
		"is 1,234,567.5 or 1.234.567,5 or 1'234":  "1234567.5 1234567.5 1234",
		"is 1\u00a0521 or 1\\,521":                "1521 1521",
		"is 7 600 грн":                            "7600 7 600",
		"is 1,521 or 1.521":                       "1521 1.521 1.521 [1521]",
		"row 2 635 874 0.5":                       "2 [2635874] 635 [635874] 874 0.5",
		"is \x1b[1;32m0.5\x1b[0m":                 "0.5",
		"[0.1,0.2]":                               "0.1 0.2",
		"is 2.18e-11, 2,18×10⁻¹¹ or 1E+3":         "2.18e-11 2.18e-11 [2] [18e-11] 1e3",
		"$2.18 \\cdot 10^{-11}$, $\\approx0.5$":   "2.18e-11 0.5",
		"near 10⁴⁹, $-1/4$ or $\\frac{3}{4}$":     "1e49 -0.25 -1 4 0.75 3 4",
		"F1 x_1 y^{2} v2.5.1 and 2.5.1":           "",
		"see https://example.org/12?x=3 now":      "",
		"准确率0.796, ٠٫٥":                           "0.796 0.5",
		"1. topic 08, the 3rd":                    "1? 08? 3?",
		`plot(0.5, label="F1 = 0.974", size=2.5)`: "0.5? 0.974 2.5?",
	} {
		got := read(t, "a.txt", text, func(n document.Number) string {
			if n.Unusual {
				return "[" + n.String() + "]"
			} else if n.Incidental {
				return n.String() + "?"
			}
			return n.String()
		})
		// A decimal comma may also be a list without spaces.
		if got != want && dropUnusual(got) != want {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func dropUnusual(readings string) string {
	var kept []string
	for reading := range strings.FieldsSeq(readings) {
		if reading[0] != '[' {
			kept = append(kept, reading)
		}
	}
	return strings.Join(kept, " ")
}

func TestReadsWhatAReaderSees(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.md", "# Scores\n\nIt is **0.5**, see [it](page.html#12)\nand 7&nbsp;%.\n\n<!-- 3 -->\n\n| Model | F1 |\n|---|---|\n| forest | 0.8 |\n\n```\nrows 9\n```\n",
			"3:0.5 4:7% 10:0.8(Model forest/F1) 13:9"},
		{"a.HTML", "<style>p{top:1}</style><script>\nx=2</script>\n<p id=3>&minus;0.<b>5</b> and\n2×10<sup>-3</sup><p>4\n<table><tr><th>Model<th>F1\n<tr><td>forest<td>0.8</table>6",
			"3:-0.5 4:2e-3 4:4 6:0.8(Model forest/F1) 6:6"},
		{"a.txt", "\ufeffis 1\r\n\r\nis 2", "1:1 3:2"},
		{"a.txt", "is 1\r\ris 2", "1:1 3:2"},
		{"renamed.json", `{"cells": [
			{"cell_type": "markdown", "source": ["about\n",
				"0.5"]},
			{"cell_type": "code", "source": "x = 1", "outputs": [
				{"output_type": "stream", "name": "stderr", "text": "line 2"},
				{"output_type": "stream", "name": "stdout", "text": "is 0."},
				{"output_type": "stream", "name": "stdout", "text": "25"},
				{"output_type": "display_data", "data": {"text/plain": "<Figure size 640x480 with 1 Axes>"}},
				{"output_type": "display_data", "data": {"text/plain": "a 0.75",
					"text/html": "<table class=\"dataframe\"><tr><th><th>F1<tr><th>a<td>0.75</table>"}}]}]}`,
			"3:0.5 6:0.25 10:0.75(a/F1)"},
	} {
		got := read(t, c.name, c.text, func(n document.Number) string {
			if p := n.Passage; p.Column != "" {
				return fmt.Sprintf("%d:%s(%s/%s)", n.Line, n.Printed, p.Row, p.Column)
			}
			return fmt.Sprintf("%d:%s", n.Line, n.Printed)
		})
		if got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestRefusesWhatItCannotRead(t *testing.T) {
	cyrillic, _ := charmap.Windows1251.NewEncoder().String("точність 0,5")
	for text, want := range map[string]string{cyrillic: "--encoding", " \n": "empty", "%PDF-1.7": "not text", "PK\x03\x04\x00": "not text"} {
		if _, err := document.Parse("a.txt", []byte(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if d, err := document.Parse("a.txt", []byte(cyrillic), charmap.Windows1251); err != nil || d.Numbers[0].Passage.Text != "точність 0,5" {
		t.Errorf("with its code page: %v, %v", d, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# 1\n|a|b|\n|-|-|\n|1 000,5|−.5e-3%|\n<table><td>$\\frac{1}{4}\\cdot10^{2}$<sup>\n\n    1,2,3")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.txt", "a.md", "a.html"} {
			d, err := document.Parse(name, []byte(text), nil)
			if err != nil {
				return
			}
			for _, n := range d.Numbers {
				if _, err := lessons.ParsePrinted(n.String()); err != nil || n.Text() == "" || n.Line < 1 {
					t.Errorf("%s: line %d, %q: %v", name, n.Line, n.Text(), err)
				}
			}
		}
	})
}
