package cart

// targetSums are the sums of a regression tree, whose impurity is the variance.
type targetSums struct {
	y, weights []float64
	total      moments
	squares    float64
}

// moments are the sums of w and of w·y.
type moments struct{ weight, sum float64 }

func (m moments) plus(n moments) moments  { return moments{m.weight + n.weight, m.sum + n.sum} }
func (m moments) minus(n moments) moments { return moments{m.weight - n.weight, m.sum - n.sum} }

func (m moments) variance(squares float64) float64 {
	mean := m.sum / m.weight
	return squares/m.weight - float64(mean*mean)
}

func (t *targetSums) of(e entry) moments {
	w := weightOf(t.weights, e.row())
	return moments{w, float64(w * t.y[e.row()])}
}

// add returns the moments of some samples and their sum of w·y².
func (t *targetSums) add(entries []entry) (total moments, squares float64) {
	for _, e := range entries {
		m := t.of(e)
		total, squares = total.plus(m), squares+float64(m.sum*t.y[e.row()])
	}
	return total, squares
}

// without returns the node's moments less those of its last samples. It is how
// scikit-learn moves a split whenever the end is nearer than the last position.
func (t *targetSums) without(entries []entry) moments {
	left := t.total
	for i := len(entries) - 1; i >= 0; i-- {
		left = left.minus(t.of(entries[i]))
	}
	return left
}

func (t *targetSums) enter(node []entry, value []float64) float64 {
	t.total, t.squares = t.add(node)
	value[0] = t.total.sum / t.total.weight
	return t.total.weight
}

func (t *targetSums) impurity() float64 { return t.total.variance(t.squares) }

func (t *targetSums) scan(node []entry, first, last int, column *column, toBeat float64) (best int, _ float64) {
	var left moments
	for n, previous := 0, 0; n < last; {
		if n == previous && n > 0 {
			var found int
			n, left, found, toBeat = t.run(node[:last+1], n, left, column.crowded, toBeat)
			if previous, best = n, max(best, found); n == last {
				break
			}
		}
		for left, n = left.plus(t.of(node[n])), n+1; n < last && node[n-1].rank() == node[n].rank(); n++ {
			left = left.plus(t.of(node[n]))
		}
		if n < first || column.inseparable(node[n-1].rank(), node[n].rank()) {
			continue
		}
		if n-previous > len(node)-n {
			left = t.without(node[n:])
		}
		previous = n
		if score := explained(left, t.total.minus(left)); score > toBeat {
			best, toBeat = n, score
		}
	}
	return best, toBeat
}

// run is scan from position n for as long as each sample is [apart] from the
// next. It makes no calls, so its variables stay in registers. That makes
// gradient boosting on 20,000 samples 1.5 times as fast.
//
//go:noinline
func (t *targetSums) run(
	node []entry, n int, left moments, crowded bitmap, toBeat float64,
) (end int, _ moments, best int, _ float64) {
	y, weights, total := t.y, t.weights, t.total
	for ; n+1 < len(node) && apart(node[n], node[n+1], crowded); n++ {
		row := node[n].row()
		w := weightOf(weights, row)
		left = left.plus(moments{w, float64(w * y[row])})
		if score := explained(left, total.minus(left)); score > toBeat {
			best, toBeat = n+1, score
		}
	}
	return n, left, best, toBeat
}

// explained is the score by which a regressor's splits compete.
func explained(left, right moments) float64 {
	return left.sum*left.sum/left.weight + right.sum*right.sum/right.weight
}

func (t *targetSums) score(node []entry, n int) float64 {
	var left moments
	if n > len(node)-n {
		left = t.without(node[n:])
	} else {
		left, _ = t.add(node[:n])
	}
	return explained(left, t.total.minus(left))
}

func (t *targetSums) sides(node []entry, n int) (side, side) {
	left, squares := t.add(node[:n])
	if n > len(node)-n {
		left = t.without(node[n:])
	}
	right := t.total.minus(left)
	return side{left.weight, left.variance(squares)}, side{right.weight, right.variance(t.squares - squares)}
}
