package homework

import (
	"strings"
	"testing"
)

const goodFile = `notebook = "solution.ipynb"
task = "task.md"
seed = "seed"

[data]
"data.csv" = "table"

[[questions]]
name = "mean"
prompt = "The mean."
points = 2

[[questions]]
name = "spread"
prompt = "The spread."
decimals = 2

[[mistakes]]
name = "median"
replace = ["mean()", "median()"]
feedback = "That is the median."
`

func TestAMistakeInTheFileNamesItsLine(t *testing.T) {
	if _, err := parse("hw.toml", []byte(goodFile)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, new, want string }{
		{"points", "point", "hw.toml:11: there is no key questions.point"},
		{"[[mistakes]]", "[[mistake]]", "hw.toml:18: there is no key mistake"},
		{"points = 2", `points = "two"`, "hw.toml:11: this key cannot take a TOML string"},
		{"points = 2", "points = nan", "hw.toml:11: points must be"},
		{`"task.md"`, `"task.md`, "hw.toml:2: "},
		{"decimals = 2", "decimals = -1", "hw.toml:16: decimals must be"},
		{"decimals = 2", `kind = "essay"`, "hw.toml:16: kind must be"},
		{`"spread"`, `"Mean"`, "hw.toml:14: two questions are named"},
		{`"spread"`, `"x.std()"`, "hw.toml:14: a question's name must be that of a variable"},
		{`prompt = "The spread."`, "", "hw.toml:13: the question spread has no prompt"},
		{`"data.csv"`, `"../data.csv"`, "hw.toml:6: \"../data.csv\" is not a plain file name"},
		{`"data.csv"`, `"task.html"`, "hw.toml:6: \"task.html\" is not a plain file name"},
		{`, "median()"`, "", "hw.toml:20: replace takes the old text and the new"},
		{`seed = "seed"`, "", "hw.toml:1: every student would get the same"},
	} {
		_, err := parse("hw.toml", []byte(strings.Replace(goodFile, c.old, c.new, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("with %s for %s: got %v, want %s", c.new, c.old, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(goodFile)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse("hw.toml", []byte(text)); err != nil && !strings.HasPrefix(err.Error(), "hw.toml:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
