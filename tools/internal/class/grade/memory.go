package grade

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/submission"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
)

// A Memory is what one run leaves for the next, so that a late batch can be graded by itself and a hand mark stays
// with its work.
type Memory struct {
	Due      timestamp.Time    `json:"due,omitzero"` // as last given by a flag
	Students map[string]Record `json:"students"`     // by id; a group has that of its first member

	Unmatched []submission.Unmatched `json:"unmatched"`
}

// A Record is what is remembered of one student.
type Record struct {
	Work     submission.History `json:"work,omitzero"`
	Counted  string             `json:"counted,omitzero"`   // the digest of the submission that counted
	GivenFor map[string]string  `json:"given_for,omitzero"` // the digest of the work, for each adjustment

	// Points are the last run's for each question, if they are all that is known of it, as in a folder from the first
	// release.
	Points []float64 `json:"-"`
}

// A reading is what this run has read.
type reading struct {
	sources map[string]bool
	arrived map[string]bool // the digests of work that is new to its student
}

func newReading(sources []string, found []submission.History, earlier func(student int) Record) reading {
	r := reading{map[string]bool{}, map[string]bool{}}
	for _, source := range sources {
		r.sources[filepath.Clean(source)] = true
	}
	for student, history := range found {
		for _, work := range history {
			if !slices.ContainsFunc(earlier(student).Work, sameAs(work)) {
				r.arrived[work.Digest] = true
			}
		}
	}
	return r
}

// sourceOf returns the source of this run that a file or a form's row lies in, or nothing.
func (r reading) sourceOf(place string) string {
	place, _, _ = strings.Cut(place, ", row ")
	for place = filepath.Clean(place); !r.sources[place]; place = filepath.Dir(place) {
		if place == filepath.Dir(place) {
			return ""
		}
	}
	return place
}

// sameAs returns a test for the same submission, read in another run. Its source may have moved, or have changed in
// other ways. If both have happened, the work counts as handed in again.
func sameAs(work submission.Submission) func(submission.Submission) bool {
	return func(other submission.Submission) bool {
		later, _ := work.Time.After(other.Time)
		sooner, _ := other.Time.After(work.Time)
		sameTime := !work.Time.Known() || !other.Time.Known() || !later && !sooner
		return work.Digest == other.Digest && sameTime && (work.Batch == other.Batch || work.Source == other.Source)
	}
}

// merge joins a student's remembered work with what was found now. Work that was read before keeps its place, so that
// to name an old source again does not undo a resubmission. The notes say which work has left its source.
func (r reading) merge(earlier, found submission.History) (merged submission.History, notes []string) {
	found = slices.Clone(found)
	place, known := 0, 0 // found[:known] ends with the last work that was read before, and goes to merged[place]
	for _, old := range earlier {
		if i := slices.IndexFunc(found, sameAs(old)); i >= 0 {
			if old.Time.Known() && !found[i].Time.Known() { // then a worksheet said more than this run knows
				found[i].Time, found[i].Doubts = old.Time, old.Doubts
			}
			place, known = len(merged), max(known, i+1)
			continue
		}
		source := r.sourceOf(old.Source)
		replaced := slices.ContainsFunc(found, func(work submission.Submission) bool {
			return r.sourceOf(work.Source) == source
		})
		switch {
		case source != "" && r.arrived[old.Digest] && !slices.ContainsFunc(found, hasDigest(old.Digest)):
			continue // it has turned out to be someone else's
		case source != "" && !replaced:
			notes = append(notes, old.Source+" is no longer there, and is kept as it was read before")
		}
		merged = append(merged, old)
	}
	merged = append(slices.Insert(merged, place, found[:known]...), found[known:]...)
	merged.SortByTime()
	return merged, notes
}

func hasDigest(digest string) func(submission.Submission) bool {
	return func(work submission.Submission) bool { return work.Digest == digest }
}

// mergeUnmatched keeps the unmatched work of sources that were not read again.
func (r reading) mergeUnmatched(earlier, found []submission.Unmatched) []submission.Unmatched {
	merged := []submission.Unmatched{}
	for _, u := range earlier {
		if r.sourceOf(u.Source) == "" {
			merged = append(merged, u)
		}
	}
	return append(merged, found...)
}

// withoutRepeats counts the same work, found twice in a row, as handed in the first time.
func withoutRepeats(history submission.History) (distinct submission.History) {
	for _, work := range history {
		if last := len(distinct) - 1; last >= 0 && distinct[last].Digest == work.Digest {
			if distinct[last].Time.Known() {
				work.Time = distinct[last].Time
			}
			work.Late, distinct = work.Late && distinct[last].Late, distinct[:last]
		}
		distinct = append(distinct, work)
	}
	return distinct
}

// unknownWork stands for a digest where nothing tells which work an adjustment was given for.
const unknownWork = "?"

// workLabel is how the instructor's table names a submission. Eight digits tell one student's submissions apart.
func workLabel(digest string) string { return fmt.Sprintf("work %.8s", digest+"00000000") }

var labelPattern = regexp.MustCompile(`work [0-9a-f]{8}`)

// identity is the same for an adjustment from run to run, wherever its row moves and however its reason is reworded.
func (a Adjustment) identity() string {
	return fmt.Sprintf("%s, for %.80s", a, PlainCell(a.shown))
}

// PlainCell undoes what writing a text into a table, and saving that in a spreadsheet, can do to it.
func PlainCell(text string) string {
	text = strings.TrimPrefix(strings.Join(strings.Fields(text), " "), "'")
	if number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil {
		return strconv.FormatFloat(number, 'g', 15, 64) // a spreadsheet keeps 15 digits
	}
	return strings.ToLower(text)
}

// IsReminder reports whether a cell of the answer column is one that [Result.Reminders] may have given for a student.
// Any other was typed by the instructor.
func (c *Class) IsReminder(id, shown string) bool {
	student, err := c.Index.Find(id)
	if err != nil || shown == "" {
		return false
	}
	for _, work := range c.Memory.Students[c.Results[c.Index.Group(student)[0]].ID].Work {
		if slices.ContainsFunc(work.Answers, func(a answer.Answer) bool {
			return PlainCell(cmp.Or(a.Text, a.Cause)) == PlainCell(shown)
		}) {
			return true
		}
	}
	return labelPattern.MatchString(shown)
}

// answerIn returns what some work answers to the adjustment's question, if anything.
func (a Adjustment) answerIn(work submission.Submission) string {
	if a.question < 0 || work.Answers == nil {
		return ""
	}
	return work.Answers[a.question].Text
}

// givenFor returns the digest of the work that an adjustment was given for, which is empty if there was no work. That
// is the work that its answer cell shows or, for a new row without one, the work that the instructor last saw marked.
// A row that arrives together with other work could be for either, as could one whose work has changed its points.
func (a Adjustment) givenFor(history submission.History, earlier Record, pointsMoved bool) string {
	label := labelPattern.FindString(a.shown)
	for _, work := range slices.Backward(history) {
		if label == workLabel(work.Digest) || a.shown != "" && PlainCell(a.shown) == PlainCell(a.answerIn(work)) {
			return work.Digest
		}
	}
	if digest, known := earlier.GivenFor[a.identity()]; known {
		return digest
	}
	if len(history) == 0 {
		return ""
	}
	last := history[len(history)-1]
	differs := func(work submission.Submission) bool { return !a.sameIn(work, last) }
	isNew := func(work submission.Submission) bool {
		return !slices.ContainsFunc(earlier.Work, hasDigest(work.Digest))
	}
	switch {
	case label != "" || a.shown != "" && a.answerIn(last) != "":
		return unknownWork // the cell shows something that was never read here
	case !slices.ContainsFunc(history, isNew):
		return earlier.Counted
	case !slices.ContainsFunc(history, differs) && !pointsMoved:
		return last.Digest
	case a.IsTotal() && a.Points < 0:
		return last.Digest // a penalty cannot lift work above its worth, and is most often for late work
	}
	return unknownWork
}

// sameIn reports whether two submissions are the same as far as the adjustment goes.
func (a Adjustment) sameIn(work, other submission.Submission) bool {
	return work.Digest == other.Digest || a.answerIn(work) != "" && a.answerIn(work) == a.answerIn(other)
}

// appliesTo reports whether an adjustment that was given for the work with some digest holds for a submission.
func (a Adjustment) appliesTo(work submission.Submission, digest string, history submission.History) bool {
	i := slices.IndexFunc(history, hasDigest(digest))
	return digest == work.Digest || i >= 0 && a.sameIn(work, history[i])
}
