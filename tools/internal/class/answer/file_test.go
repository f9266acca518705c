package answer_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"golang.org/x/text/encoding/charmap"
)

type object = map[string]any

func notebookOf(cells ...object) string {
	content, _ := json.Marshal(object{"nbformat": 4, "cells": cells})
	return string(content)
}

func markdown(source string) object { return object{"cell_type": "markdown", "source": source} }

func code(source string, outputs ...any) object {
	return object{"cell_type": "code", "source": source, "outputs": append([]any{}, outputs...)}
}

func prints(pieces ...string) object {
	var outputs []any
	for _, text := range pieces {
		outputs = append(outputs, object{"output_type": "stream", "name": "stdout", "text": text})
	}
	return code("test_f1 = 0.2", outputs...)
}

func shows(data object) object {
	return code("x", object{"output_type": "execute_result", "data": data})
}

func wordOf(body string) string {
	var content bytes.Buffer
	w := zip.NewWriter(&content)
	part, _ := w.Create("word/document.xml")
	part.Write([]byte(`<w:document xmlns:w="w"><w:body>` + body + `</w:body></w:document>`))
	w.Close()
	return content.String()
}

const (
	wordParagraph = `<w:p><w:r><w:t>test_</w:t></w:r><w:del><w:delText>2</w:delText></w:del><w:r><w:t>f1 = 0.796</w:t></w:r></w:p>`
	wordTable     = `<w:tr><w:tc><w:p><w:t>test_f1</w:t></w:p></w:tc><w:tc><w:p><w:t>0,796</w:t></w:p></w:tc></w:tr>`
	theRest       = "\nloss = 1\nrows = 2\nhelps = yes\nbest = a\n"
)

func TestWhereAnswersAreRead(t *testing.T) {
	showsText := func(text string) string { return notebookOf(shows(object{"text/plain": text})) }
	for name, content := range map[string]string{
		"split.ipynb":     notebookOf(prints("test_f1 = 0.", "796\n")),
		"renamed.txt":     notebookOf(prints("test_f1 = 0.796")),
		"renamed.ipynb":   "Student 1\ntest_f1 = 0.796",
		"coloured.ipynb":  notebookOf(prints("\x1b[1;32mtest_f1\x1b[0m \x1b[32m0.796\x1b[0m")),
		"markdown.ipynb":  notebookOf(code("1"), markdown("loss = 1<br>\n### **test_f1:** 0.796\n```python\ntest_f1 = 0\n```")),
		"writefile.ipynb": notebookOf(code("%%writefile answers.txt\ntest_f1 = 0.796"), code("%%writefile a.py\ntest_f1 = 0")),
		"string.ipynb":    showsText(`'loss = 1\ntest_f1 = 0.796'`),
		"series.ipynb":    showsText("loss       1.000\ntest_f1    0.796\ndtype: float64"),
		"long.ipynb":      showsText("  question  value\n0     loss  1.000\n1  test_f1  0.796"),
		"wide.ipynb":      showsText("   seed  test_f1  loss  \\\n0     7    0.796     1   \n\n   rows  \n0     2  "),
		"styled.ipynb": notebookOf(shows(object{
			"text/plain": "<pandas.io.formats.style.Styler>",
			"text/html":  "<style>a{}</style><table>\n<tr>\n<th>test_f1</th>\n<td>0.796</td>\n</tr></table>",
		})),
		"nan.ipynb":      strings.Replace(notebookOf(prints("test_f1 = 0.796")), "{", `{"metadata": {"x": NaN}, `, 1),
		"percent.py":     "# %%\ntest_f1 = 0\n# %% [markdown]\n# test_f1 = 0.796\n",
		"jupytext.md":    "```python\ntest_f1 = 0\n```\n\ntest_f1 = 0.796\n",
		"text.html":      "<title>Lab: 1</title><p>loss = 1<br>test_f1&nbsp;= <b>0.796</b></p>",
		"paragraph.docx": wordOf(wordParagraph),
		"table.docx":     wordOf(wordTable),
		"answers.csv":    "question;value\ntest_f1;0,796\n",
		"powershell.txt": "\xff\xfe" + strings.Join(strings.Split("test_f1 = 0.796\r\n", ""), "\x00") + "\x00",
	} {
		sheet := answer.NewSheet(questions)
		err := sheet.ScanFile(name, []byte(content), nil)
		if got := sheet.Answers()[f1]; err != nil || got.Number.Value != 0.796 || sheet.Doubts() != nil {
			t.Errorf("%s gives %v, %+v and the doubts %q", name, err, got, sheet.Doubts())
		}
	}
}

func TestFilesWithoutAnswers(t *testing.T) {
	whole := notebookOf(prints("test_f1 = 0.796"))
	for _, c := range []struct {
		name, content, problem string
		couldHoldSome          bool
	}{
		{"empty.ipynb", "", "empty", false},
		{"fresh.ipynb", notebookOf(code("test_f1 = 0.2")), "never run", false},
		{"answers.txt", "test_f1 = \n", "no answer is filled in", false},
		{"jupytext.txt", "# %%\ntest_f1 = 0\n", "never run", false},
		{"myst.md", "```{code-cell} ipython3\ntest_f1 = 0\n```\n", "no answer is filled in", false},
		{"model.py", "test_f1 = 0", "read from text files", false},
		{"answers.py", "test_f1 = 0.796", "read from text files", true},
		{"answers.txt", "F1 on the test set: 0.796", "no line has a question's name", true},
		{"photo.jpg", "JFIF", "read from text files", true},
		{"cut.ipynb", whole[:len(whole)/2], "truncated", true},
		{"cut.docx", wordOf(wordParagraph)[:90], "damaged", true},
		{"answers.txt", "PK\x03\x04\x00", "not plain text", true},
	} {
		sheet := answer.NewSheet(questions)
		err := sheet.ScanFile(c.name, []byte(c.content), nil)
		_, known := errors.AsType[answer.NoAnswersError](err)
		if err == nil || !strings.Contains(err.Error(), c.problem) || known == c.couldHoldSome || !sheet.Empty() {
			t.Errorf("%s gives %#v and %+v, want %q", c.name, err, sheet.Answers()[f1], c.problem)
		}
	}
}

func TestDisagreement(t *testing.T) {
	rough, right := prints("test_f1: 0.70"), prints("test_f1 = 0.796")
	final := prints("test_f1 = 0.796" + theRest)
	folds := shows(object{"text/plain": "   test_f1  loss\n0     0.71     1\n1     0.72     2"})
	for _, c := range []struct {
		story, file string
		cells       []object
		settled     bool
	}{
		{"rough work, then all the answers", "", []object{rough, prints("test_f1 = 0.5"), final}, true},
		{"rough work, then what the file says", "test_f1 = 0.796", []object{rough, right}, true},
		{"each fold's score", "test_f1 = 0.796", []object{prints("test_f1: [0.71 0.72]"), folds}, true},
		{"a copy of the task", "", []object{markdown("- `test_f1`: F1 at a threshold of 0.5. (to 3 decimals)"), final}, true},
		{"two values and no rule", "", []object{prints("test_f1 = 0.5"), prints("test_f1: 0.796")}, false},
		{"more work after the answers", "", []object{final, rough}, false},
		{"all the answers twice", "", []object{prints("test_f1 = 0.5" + theRest), final}, false},
		{"output and Markdown", "", []object{rough, markdown("test_f1 = 0.796" + theRest)}, false},
		{"output and a sentence", "", []object{final, markdown("So my test_f1 is 0.81.")}, false},
		{"output and a hedge", "test_f1 = 0.796 or 0.8", []object{final}, false},
		{"an old file", "test_f1 = 0.70", []object{rough, final}, false},
	} {
		sheet := answer.NewSheet(questions)
		sheet.ScanFile("answers.txt", []byte(c.file), nil)
		sheet.ScanFile("work.ipynb", []byte(notebookOf(c.cells...)), nil)
		if got := sheet.Answers()[f1]; c.settled && got.Number.Value != 0.796 || !c.settled && got.State != answer.Ambiguous {
			t.Errorf("%s: got %+v", c.story, got)
		}
	}
}

func TestOutputDoesNotStandInForAMisnamedAnswer(t *testing.T) {
	sheet := answer.NewSheet(questions)
	sheet.ScanFile("a.txt", []byte("loss = 1\nF1 on the test set = 0.796"), nil)
	sheet.ScanFile("work.ipynb", []byte(notebookOf(prints("test_f1: 0.70"))), nil)
	if got := sheet.Answers()[f1]; got.State != answer.Unreadable {
		t.Errorf("got %+v", got)
	}
}

func TestCodeAmongAnswers(t *testing.T) {
	sheet := answer.NewSheet(questions)
	if sheet.ScanFile("work.txt", []byte("import numpy as np\ntest_f1 = 0\n"), nil); len(sheet.Doubts()) != 1 {
		t.Errorf("the doubts are %q", sheet.Doubts())
	}
}

func TestCodePage(t *testing.T) {
	legacy := []byte("loss = 1\nwhy = \xcb\xb3\xf1")
	sheet := answer.NewSheet(questions)
	if sheet.ScanFile("a.txt", legacy, charmap.Windows1251); sheet.Answers()[why].Text != "Ліс" || sheet.Doubts() != nil {
		t.Errorf("with its code page: %+v", sheet.Answers()[why])
	}
	sheet = answer.NewSheet(questions)
	sheet.ScanFile("a.txt", legacy, nil)
	if got := sheet.Answers(); got[loss].Number.Value != 1 || !strings.Contains(got[why].Cause, "--encoding") {
		t.Errorf("without it: %+v", got)
	}
	sheet = answer.NewSheet(questions)
	if sheet.ScanFile("a.txt", []byte("why = Ліс"), charmap.Windows1251); sheet.Answers()[why].Text != "Ліс" {
		t.Errorf("UTF-8 beside a code page: %+v", sheet.Answers()[why])
	}
}

func checkScan(t *testing.T, name, content string) {
	sheet := answer.NewSheet(questions)
	if err := sheet.ScanFile(name, []byte(content), nil); (err != nil) != sheet.Empty() {
		t.Errorf("the error is %v, and Empty is %v", err, sheet.Empty())
	}
	for _, a := range sheet.Answers() {
		unexplained := a.State != answer.Readable && a.State != answer.Blank && a.Cause == ""
		if math.IsNaN(a.Number.Value) || math.IsInf(a.Number.Value, 0) || unexplained {
			t.Errorf("got %+v", a)
		}
	}
}

func FuzzText(f *testing.F) {
	names := []string{"a.txt", "text.html", "a.md", "a.log", "answers.csv"}
	f.Add("test_f1 = 79,6 %\nloss: np.float64(1e-3), rows = 1 521\nhelps = np.True_\n"+
		"best = 'a'\nwhy = so\n# and (so)\nloss:", uint8(0))
	f.Add("<p>loss = 1.521,5<br><td>rows</td><td>2", uint8(1))
	f.Add("| loss | rows |\n|-|-|\n| 1 | 2 kg |\n## why\n```py\n```\nmy test_f1 is 0.5", uint8(2))
	f.Fuzz(func(t *testing.T, content string, kind uint8) { checkScan(t, names[int(kind)%len(names)], content) })
}

func FuzzNotebook(f *testing.F) {
	f.Add(notebookOf(prints("test_f1 = 0.796\n"), code("x", object{"output_type": "error", "ename": "E", "evalue": "v"})))
	f.Fuzz(func(t *testing.T, content string) { checkScan(t, "a.ipynb", content) })
}

func FuzzWord(f *testing.F) {
	f.Add(wordParagraph + wordTable)
	f.Fuzz(func(t *testing.T, body string) { checkScan(t, "a.docx", wordOf(body)) })
}

func BenchmarkNotebookOfLogs(b *testing.B) {
	log := strings.Repeat("Epoch 12/100 - 3s 2ms/step - accuracy: 0.8123 - val_accuracy: 0.7957\n", 20_000)
	content := []byte(notebookOf(prints(log), prints("test_f1 = 0.796"+theRest)))
	b.SetBytes(int64(len(content)))
	for b.Loop() {
		answer.NewSheet(questions).ScanFile("a.ipynb", content, nil)
	}
}
