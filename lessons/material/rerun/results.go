package rerun

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/output"
)

// What a statement shows is kept as two results. NAME has its numbers, and NAME_text has its words, with these
// marks in the places of the rest.
const (
	textSuffix    = "_text"
	numberMark    = "#"
	uncheckedMark = "?"
)

// A namer names statements after their code and not their position, so that a new cell renames no golden.
type namer map[string]bool

const (
	mostNameWords = 4
	mostWordBytes = 40
)

var (
	printedLabel = regexp.MustCompile(`^(?:print|display)\(f?['"]((?:[^'"{%\\]|\\n)*)`)
	nameWord     = regexp.MustCompile(`\\n|\pL[\pL\pN]*`)
	fillers      = strings.Fields(`\n print display format round f d s np pd for in if is of the and get ipython run magic`)
)

// next names a statement by the label that it prints, or else by the first words of its code.
func (taken namer) next(code string) string {
	words := func(text string) (found []string) {
		for _, word := range nameWord.FindAllString(strings.ToLower(text), -1) {
			if !slices.Contains(fillers, word) && !slices.Contains(found, word) && len(word) <= mostWordBytes {
				found = append(found, word)
			}
		}
		return found[:min(len(found), mostNameWords)]
	}
	chosen := words(code)
	if label := printedLabel.FindStringSubmatch(code); label != nil && words(label[1]) != nil {
		chosen = words(label[1])
	}
	base := cmp.Or(strings.Join(chosen, "_"), "output")
	name := base
	for n := 2; taken[name] || taken[name+textSuffix]; n++ {
		name = fmt.Sprint(base, "_", n)
	}
	taken[name], taken[name+textSuffix] = true, true
	return name
}

// step returns the name of the cell's golden file, which is that of its last statement.
func (c *executed) step() string {
	if len(c.statements) == 0 {
		return ""
	}
	return strings.ReplaceAll(c.statements[len(c.statements)-1].name, "_", "-")
}

// shownBy returns the values that the statement at a position shows, with each table once.
func (c *executed) shownBy(position int) (values []*output.Value) {
	for i := range c.values {
		if v := &c.values[i]; v.Source == position && v.Form != output.TableText {
			values = append(values, v)
		}
	}
	return values
}

// results returns what the cell shows, apart from the values that cannot be relied on, and says where among the
// results each number is.
func (c *executed) results(unreliable func(*output.Value) bool) (golden.Results, map[*output.Value]golden.Ref) {
	var results golden.Results
	refs := map[*output.Value]golden.Ref{}
	for i, s := range c.statements {
		var numbers []golden.Value
		var words []string
		var first *output.Value
		for _, v := range c.shownBy(i) {
			switch {
			case v.Kind == output.Unchecked || unreliable(v):
				words = append(words, uncheckedMark)
			case v.Kind == output.Number:
				refs[v] = golden.Ref{Result: s.name, Row: strconv.Itoa(len(numbers)), Column: "value"}
				first = cmp.Or(first, v)
				numbers, words = append(numbers, v.Golden()), append(words, numberMark)
			default:
				words = append(words, v.Text)
			}
		}
		add := func(name string, value any) {
			result := lessons.ResultOf(value)
			result.Step, result.Name = c.step(), name
			results = append(results, result)
		}
		if slices.ContainsFunc(words, func(word string) bool { return word != numberMark }) {
			add(s.name+textSuffix, strings.Join(words, " "))
		}
		if len(numbers) == 1 {
			add(s.name, numbers[0])
			refs[first] = golden.Ref{Result: s.name}
		} else if len(numbers) > 1 {
			add(s.name, numbers)
		}
	}
	if !c.shows() {
		return nil, nil
	}
	return results, refs
}

// valuesOf turns a cell's results back into values.
func valuesOf(results golden.Results) (values []output.Value) {
	for i, r := range results {
		if i > 0 && results[i-1].Name == r.Name+textSuffix {
			continue
		}
		numbers, words := numbersOf(r), []string(nil)
		if text, isText := r.Value.Any().(string); isText {
			counterpart, _ := results.Find(strings.TrimSuffix(r.Name, textSuffix))
			numbers, words = numbersOf(counterpart), strings.Fields(text)
		} else {
			words = slices.Repeat([]string{numberMark}, len(numbers))
		}
		for _, word := range words {
			switch {
			case word == numberMark && len(numbers) > 0:
				values, numbers = append(values, output.FromGolden(numbers[0])), numbers[1:]
			case word == uncheckedMark:
				values = append(values, output.Value{Kind: output.Unchecked})
			default:
				values = append(values, output.FromGolden(golden.ValueOf(word)))
			}
		}
	}
	return values
}

func numbersOf(r golden.Result) (numbers []golden.Value) {
	if !r.IsTable() && !r.Value.IsNull() {
		return []golden.Value{r.Value}
	}
	for _, row := range r.Rows {
		numbers = append(numbers, row[len(row)-1])
	}
	return numbers
}

// exactly returns the cell as its golden would hold it: the values in the order of the statements, with every digit.
func (c *executed) exactly() *executed {
	exact := &executed{cell: c.cell, statements: c.statements}
	for i := range c.statements {
		for _, v := range c.shownBy(i) {
			value := output.Value{Kind: v.Kind}
			if v.Kind != output.Unchecked {
				value = output.FromGolden(v.Golden())
			}
			value.Source, value.Context = i, v.Context
			exact.values = append(exact.values, value)
		}
	}
	return exact
}
