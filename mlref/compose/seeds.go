package compose

import "github.com/coursecheck/coursecheck/mlref/internal/member"

// WalkSeeds lets [mlref.Reseed] reach the steps.
func (p Pipeline[X, Y]) WalkSeeds(w *member.Walk) any {
	p.prepare, p.final = member.Step(w, p.prepare), member.Step(w, p.final)
	return p
}

// WalkSeeds makes [mlref.Reseed] refuse a seeded branch: scikit-learn draws
// seeds in the order of the branches' names, and ours have no names.
func (c Columns) WalkSeeds(w *member.Walk) any {
	for _, branch := range c {
		w.Unseeded(branch.step, "compose.Columns")
	}
	return c
}

func (u unsupervised[X, Y, T]) WalkSeeds(w *member.Walk) any {
	u.step = member.Step(w, u.step)
	return u
}

func (s supervised[X, Y, T]) WalkSeeds(w *member.Walk) any {
	s.step = member.Step(w, s.step)
	return s
}

func (c chain[X, Z, W, A, B]) WalkSeeds(w *member.Walk) any {
	c.first, c.second = member.Step(w, c.first), member.Step(w, c.second)
	return c
}

func (t then[X, Z, A, B]) WalkSeeds(w *member.Walk) any {
	t.first, t.second = member.Step(w, t.first), member.Step(w, t.second)
	return t
}

func (l labelled[X, L]) WalkSeeds(w *member.Walk) any {
	l.classifier = member.Step(w, l.classifier)
	return l
}

func (u union[X]) WalkSeeds(w *member.Walk) any {
	u.both = member.Step(w, u.both)
	return u
}

// WalkSeeds refuses a seeded step, for the same reason as [Columns.WalkSeeds].
func (u supervisedUnion[X, Y, A, B]) WalkSeeds(w *member.Walk) any {
	w.Unseeded(u.first, "compose.Union")
	w.Unseeded(u.second, "compose.Union")
	return u
}
