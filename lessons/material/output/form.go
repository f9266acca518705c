package output

import (
	"regexp"
	"strings"
	"time"
)

// A mark says what a byte of an output is.
type mark uint8

const (
	content  mark = iota
	form          // it says nothing of the values
	optional      // it is a value that not every version prints
	volatile      // it differs from run to run, or from machine to machine
)

// A rule marks the parts of an output that its pattern captures, or its whole match if it captures nothing.
// It is only tried on text that holds the hint, which is far quicker to look for.
type rule struct {
	hint    string
	mark    mark
	pattern *regexp.Regexp
}

func when(hint string, m mark, pattern string) rule {
	return rule{hint, m, regexp.MustCompile(`(?m)` + pattern)}
}

const (
	dtype = `(?:(?i:u?int(?:8|16|32|64)|float(?:16|32|64))|complex(?:64|128)|bool(?:ean)?|object|str(?:ing)?|category|` +
		`(?:datetime|timedelta)64(?:\[[^\]]*\])?)`
	duration = `[\d.]+ ?(?:[nµμum]?s|secs?|seconds?|mins?|minutes?|h)\b`
)

var rules = []rule{
	// NumPy's and pandas' types.
	when("np.", form, `\bnp\.(?:`+dtype+`|str_|bytes_)\(|(np\.)(?:True|False)(_)`),
	when("array(", form, `\b(?:masked_)?array\(`),
	when("matrix(", form, `\bmatrix\(`),
	when("Index(", form, `\b(?:U?Int64|Float64)?Index\(`),
	when("dict_", form, `\bdict_(?:keys|values|items)\(`),
	when("dtype", form, `\bdtypes: .*|\bdtype(?:=|: |\()(?:'?`+dtype+`\b\]?|'[<>|]?[USO]\d*'|<class [^>]*>)`),
	when("dtype: object", form, `\s(`+dtype+`)$`), // the answer to DataFrame.dtypes
	when("Categories (", form, `^Categories \(\d+, (\w+)`),
	when("shape=(", form, `\],\s+(shape=\([\d, ]*\))`),
	when("Length: ", optional, `\bLength: \d+`),
	when("Freq: ", form, `\bFreq: [\w-]+`),
	when(" rows ", optional, `\b\d+ rows . \d+ columns`),
	when("u'", form, `(?:^|[\[({ ])(u)'`), // Python 2

	// Since pandas 2, value_counts puts the column's name above the counts, and not in the footer.
	when("Name: ", optional, `\bName: .*?,`),
	when("Name: ", optional, `^(.*[^\d\s]|\S*) *\n(?:.*\s[\d.e+-]+ *\n)+Name: (?:count|proportion)`),

	// DataFrame.info.
	when("memory usage", form, `^memory usage: .*|^ ?# +Column .*|^(\w*Index): \d+ entries| non-null +(`+dtype+`) *$`),
	when(" non-null", optional, `^ (\d+) +.* non-null`),

	// A sparse matrix is described in other words since SciPy 1.14.
	when("sparse ", optional, `<[^<>]*sparse (?:matrix|array) of (?:[^<>]|<class[^>]*>)*>(?:\s+Coords\s+Values)?`),

	// scikit-learn's report has gained rows, and renamed its average.
	when("f1-score", form, `^ *(avg / total|weighted avg)`),
	when("f1-score", optional, `^ *(?:accuracy|micro avg|macro avg) .*`),

	// Objects, and the parts of figures.
	when("<", form, `<class '[\w.]+'>|<(?:function|bound method|module|built-in|generator) .*>|`+
		`<[^<>\n]* at (?:0x[\da-fA-F]+|\d+)>|<(?:Figure size|Axes|matplotlib\.|seaborn\.|IPython\.)[^<>]*>`),

	// Timings and logs.
	when("CPU times", volatile, `^CPU times: .*`),
	when("Wall time", volatile, `^Wall time: .*`),
	when("per loop", volatile, `^.* per loop.*`),
	when("The slowest run", form, `^The slowest run took .*`),
	when("[Parallel(", form, `^\[Parallel\(.*`),
	when("[CV", form, `^\[CV[ \]].*`),
	when("[Lib", form, `\[Lib(?:SVM|Linear)\]`),
	when("Populating the", form, `^Populating the interactive namespace .*|^%pylab is deprecated.*`),
	when("Warning: ", form, `^.*:\d+: \w*Warning: .*(?:\n  .*)?`),
	when("%|", form, `^.*\d%\|.*`),
	when("/step", volatile, duration+`(?:/step)?`),
	when("Date: ", volatile, `^(?:Date: +(\w+, \d+ \w+ \d+)|Time: +([\d:]+))`),
	when("\x1b", form, `\x1b\[[\d;?]*[a-zA-Z]`),
	when("\r", form, `([^\n]*\r)[^\n]`), // what a progress line has overwritten
	when(gap, volatile, gap),

	// Today's date, and a time of day beside it.
	when(today.Format("2006"), volatile, today.Format(
		`(?:2006-01-02|02 Jan 2006|Mon Jan _2|Mon Jan 02|02[./]01[./]2006|01/02/2006)`)+`(?:[ T]+[\d:.]+)*`),
}

var today = time.Now()

// gap stands in a text for a piece that is not checked.
const gap = "\x00"

// marks applies the rules to a text, and returns a mark for each of its bytes.
func marks(text string) []mark {
	marked := make([]mark, len(text))
	for _, r := range rules {
		if !strings.Contains(text, r.hint) {
			continue
		}
		for _, match := range r.pattern.FindAllStringSubmatchIndex(text, -1) {
			spans, captured := match[2:], false
			for i := 0; i < len(spans); i += 2 {
				captured = captured || spans[i] >= 0
			}
			if !captured {
				spans = match[:2]
			}
			for ; len(spans) > 0; spans = spans[2:] {
				for i := spans[0]; i < spans[1]; i++ {
					if marked[i] == content || marked[i] == optional {
						marked[i] = r.mark
					}
				}
			}
		}
	}
	return marked
}
