package random

import "github.com/coursecheck/coursecheck/mlref"

func (l *Legacy) distinctPositions(population, n int) []int { return l.Permutation(population)[:n] }

// distinctPositions shuffles the tail of a large population if it needs more
// than a fiftieth of it, as NumPy does. Otherwise it uses Floyd's algorithm
// (Bentley, "A sample of brilliance", 1987).
func (g *Generator) distinctPositions(population, n int) []int {
	if population > 10_000 && n > population/50 {
		return g.shuffleTail(mlref.Range(population), n)
	}
	picks, taken := make([]int, n), make([]bool, population)
	for i := range picks {
		highest := population - n + i
		pick := g.IntN(highest + 1)
		if taken[pick] {
			pick = highest
		}
		picks[i], taken[pick] = pick, true
	}
	return g.shuffleTail(picks, n)
}

// shuffleTail settles and returns the last n items. Unlike [Shuffle], it draws
// by Lemire's method.
func (g *Generator) shuffleTail(items []int, n int) []int {
	for last := len(items) - 1; last >= len(items)-n; last-- {
		pick := g.IntN(last + 1)
		items[last], items[pick] = items[pick], items[last]
	}
	return items[len(items)-n:]
}
