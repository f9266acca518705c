// Package starter writes the notebook that a student can start from. It is given no key, and so can reveal none.
package starter

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/lessons/translation"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/wording"
)

// File is the notebook's name among a student's files.
const File = "starter.ipynb"

var (
	//go:embed load.py
	loadSource string
	//go:embed report.py
	reportSource string
)

// forms has a pattern for what Python prints for each kind of answer.
var forms = map[lessons.AnswerKind]string{
	lessons.Decimal: `-?\d+(\.\d+)?(e[-+]\d+)?`,
	lessons.Whole:   `-?\d+(\.0)?`,
	lessons.YesOrNo: strings.Join(slices.Concat(wording.Yes, wording.No), "|"),
	lessons.Label:   `[^][]+`, // not a list or an array
	lessons.Written: `.+`,
}

// Notebook returns the starter for an exercise whose variant has the named tables and settings.
func Notebook(c translation.Catalog, e *lessons.Exercise, tables, settings []string) ([]byte, error) {
	sources := []string{
		introduction(c, e.Title),
		loadCell(c, tables),
		workCell(c, tables, settings),
		answersCell(c, e.Questions),
		reportCell(c, e.Questions),
	}
	var cells []map[string]any
	for i, source := range sources {
		cell := map[string]any{"id": fmt.Sprint("starter-", i+1), "metadata": struct{}{}, "source": source}
		if cell["cell_type"] = notebook.Markdown; i > 0 {
			cell["cell_type"], cell["execution_count"], cell["outputs"] = notebook.Code, nil, []any{}
		}
		cells = append(cells, cell)
	}
	kernel := map[string]string{"name": "python3", "display_name": "Python 3", "language": "python"}
	return json.MarshalIndent(map[string]any{
		"cells": cells, "metadata": map[string]any{"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5,
	}, "", " ")
}

// markup matches what Markdown, MathJax or the reader of answers could take for more than text.
var markup = regexp.MustCompile("[][\\\\`*_<>&$#~|=:]")

// introduction is the one text cell. Text cells are read for answers, so it names no question and gives no example.
func introduction(c translation.Catalog, title string) string {
	title = markup.ReplaceAllStringFunc(translation.OneLine(c.Translate(title)), func(sign string) string {
		return fmt.Sprintf("&#%d;", sign[0])
	})
	return strings.Join([]string{
		"# " + c.Say("Your task: {title}", title),
		c.Say("Your task is in `task.html`. Run the next cell to load your data. In Jupyter, keep this notebook in " +
			"one folder with your other files. In Google Colab, the cell asks you to upload them, so unzip them first."),
		c.Say("When you have finished, run all the cells from the top, save the notebook with its output, and hand " +
			"it in as the task sheet says. In Colab, download it as an `.ipynb` file from the File menu."),
	}, "\n\n")
}

// In the cells of code, %q writes Python's strings, since Python reads every escape of Go's in the same way.

func loadCell(c translation.Catalog, tables []string) string {
	return fmt.Sprintf("%s\n\ntables, settings = load_files([%s], %q)", body(loadSource),
		strings.Join(mlref.Map(tables, strconv.Quote), ", "), c.Say("These files are needed beside the notebook:"))
}

func workCell(c translation.Catalog, tables, settings []string) string {
	cell := comment(c.Say("Your work goes here. You have:"))
	for _, name := range tables {
		cell += fmt.Sprintf("#   tables[%q]\n", name)
	}
	for _, name := range settings {
		cell += fmt.Sprintf("#   settings[%q]\n", name)
	}
	return cell
}

func answersCell(c translation.Catalog, questions []lessons.Question) string {
	cell := comment(c.Say("Replace each None with your answer, which may be a variable. Put words in quotes."))
	cell += "answers = {\n"
	for _, q := range questions {
		cell += fmt.Sprintf("    %s    %q: None,\n", comment(wording.Caption(c, q)), q.Name)
	}
	return cell + "}"
}

func reportCell(c translation.Catalog, questions []lessons.Question) string {
	cell := comment(c.Say("Run this cell last, as it is. It prints your answers, and cannot tell whether they are right."))
	cell += body(reportSource) + "\n\nprint_answers(answers, {\n"
	for _, q := range questions {
		malformed := c.Say("The answer to {name} is not in the form that was asked for.", q.Name) + " " + wording.Form(c, q)
		cell += fmt.Sprintf("    %q: (%q, %q, %q),\n",
			q.Name, forms[q.Kind], c.Say("There is no answer yet to {name}.", q.Name), malformed)
	}
	return cell + "})"
}

func comment(text string) string { return "# " + translation.OneLine(text) + "\n" }

// body returns a Python file without its docstring.
func body(source string) string {
	// A clone on Windows may have changed the line endings.
	_, code, _ := strings.Cut(strings.ReplaceAll(source, "\r", ""), "\n\n")
	return code
}

// idleCell matches code that does no work: comments, and a table of answers that are all None.
var idleCell = regexp.MustCompile(`^(\s*(#.*|answers = \{|".*": None,|\})(\n|$))*\s*$`)

// Untouched reports whether a notebook is a starter in which nobody has worked, whether or not it was run.
func Untouched(book *notebook.Notebook) bool {
	const cells = 5
	if len(book.Cells) != cells {
		return false
	}
	source := func(i int) string { return book.Cells[i].Source.String() }
	return strings.HasPrefix(source(1), body(loadSource)) && strings.Contains(source(4), body(reportSource)) &&
		idleCell.MatchString(source(2)) && idleCell.MatchString(source(3))
}
