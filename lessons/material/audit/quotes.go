package audit

import (
	"slices"

	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// quoteReach is how many cells may lie between a sentence and the output that it quotes. A plot often comes between.
const quoteReach = 3

// tieQuotes ties the numbers in a notebook's prose to the tied outputs nearby that they quote. A number that quotes
// none, but is a slip away from one, is tied to it too, and so is reported as suspect.
func tieQuotes(numerals []*numeral) {
	outputs := map[int][]*target{} // by cell
	for _, n := range numerals {
		if t := n.tie; t != nil && t.result != nil && n.Passage.Kind == document.Output {
			outputs[n.Passage.Cell] = append(outputs[n.Passage.Cell], &target{result: t.result, value: t.result.number})
		}
	}
	for _, n := range untied(numerals) {
		if n.Passage.Cell == 0 || n.Passage.Kind != document.Prose || n.Incidental || n.digits < 2 {
			continue
		}
		var nearby []*target // the nearest first
		for away := 1; away <= quoteReach; away++ {
			nearby = slices.Concat(nearby, outputs[n.Passage.Cell-away], outputs[n.Passage.Cell+away])
		}
		i := slices.IndexFunc(nearby, n.agrees)
		// Among many outputs, some are close to any number, and a whole number is too often something else.
		const fewOutputs = 10
		if i < 0 && len(nearby) <= fewOutputs && n.unit < 1 {
			i = slices.IndexFunc(nearby, func(t *target) bool { return resembles(n.scaled(t), t.value) })
		}
		if i >= 0 {
			n.tieTo(nearby[i], NearbyOutput)
		}
	}
}
