package rerun

import (
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/output"
)

// spread returns the least and the greatest of a value and those that reruns showed in its place.
func spread(own *output.Value, others []*output.Value) (least, greatest *output.Value) {
	least, greatest = own, own
	for _, v := range others {
		if v != nil && v.Kind == output.Number && v.Number < least.Number {
			least = v
		}
		if v != nil && v.Kind == output.Number && v.Number > greatest.Number {
			greatest = v
		}
	}
	return least, greatest
}

// explainedBy reports whether the changes of a cell are of the kind that the reruns show. A value that moves
// seldom may have stood still in them, so some changes may be left over, but no more than the values that moved.
func (c *check) explainedBy(reruns []*execution) bool {
	moved, leftOver := c.moved(reruns), 0
	for _, p := range c.changes {
		if moved[p.Computed] == nil {
			leftOver++
		}
	}
	return leftOver <= len(moved) && (leftOver == 0 || leftOver < len(c.changes) || !c.hasFractionChanged())
}

// hasFractionChanged reports whether a change is to a number that is no count or label. Such a number would
// have moved in a rerun, if it moved at all.
func (c *check) hasFractionChanged() bool {
	return slices.ContainsFunc(c.changes, func(p output.Pair) bool {
		return p.Computed != nil && p.Computed.Kind == output.Number && !p.Computed.IsWhole()
	})
}

// within reports whether the expected values could be one more of the reruns.
func (c *check) within(reruns []*execution) bool {
	moved := c.moved(reruns)
	reordered := output.Pattern(output.Align(c.expected, c.values)) != ""
	return c.explainedBy(reruns) && (reordered || !slices.ContainsFunc(c.changes, func(p output.Pair) bool {
		if p.Stored == nil || p.Computed == nil || p.Stored.Kind != output.Number || moved[p.Computed] == nil {
			return false
		}
		least, greatest := spread(p.Computed, moved[p.Computed])
		return lessons.FarOutside(p.Stored.Number, least.Number, greatest.Number)
	}))
}
