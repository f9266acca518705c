package golden

import "slices"

// A Proposal is a change to one golden file that would make it match a run.
type Proposal struct {
	// File has no reason yet. If it has no results, it is an orphan and is to be removed.
	File        File
	Differences []Difference
}

// Propose lists the files that a run departs from, in the run's order. Values
// still within tolerance keep their accepted digits, so that a diff shows only
// what moved.
func (files Files) Propose(run Results) (proposals []Proposal) {
	accepted, fresh := files.Results().byStep(), run.byStep()
	for _, step := range run.Steps() {
		want, got := accepted[step], fresh[step]
		differences := Compare(want, got)
		for i := range got {
			if w, found := want.Find(got[i].Name); found {
				if !slices.Equal(w.Tolerances, got[i].Tolerances) {
					differences = append(differences, w.difference(ToleranceChanged))
				}
				got[i] = keepAccepted(w, got[i])
			}
		}
		if len(differences) > 0 {
			proposals = append(proposals, Proposal{File{Step: step, Results: got}, differences})
		}
	}
	for _, f := range files {
		if fresh[f.Step] == nil {
			orphan := Difference{Step: f.Step, At: Ref{Result: f.Name()}, Change: OrphanedFile}
			proposals = append(proposals, Proposal{File{Step: f.Step}, []Difference{orphan}})
		}
	}
	return proposals
}

// Check lists every way in which a run departs from the files: what [Compare]
// finds, changed tolerances, and files that no step accounts for.
func (files Files) Check(run Results) (differences []Difference) {
	for _, proposal := range files.Propose(run) {
		differences = append(differences, proposal.Differences...)
	}
	return differences
}

// keepAccepted returns got, with want's value in each cell where the two agree within both their tolerances.
func keepAccepted(want, got Result) Result {
	if identical(want, got) {
		return got
	}
	got.Rows = slices.Clone(got.Rows)
	for i, row := range got.Rows {
		got.Rows[i] = slices.Clone(row)
	}
	sharedCells(&want, &got, func(row, column string, w Value, g *Value) {
		if want.ToleranceAt(row, column).Accepts(w, *g) && got.ToleranceAt(row, column).Accepts(w, *g) {
			*g = w
		}
	})
	return got
}
