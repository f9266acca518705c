package audit

import (
	"hash/maphash"
	"strings"

	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// repeats counts, for each number, the lines that have the wording of its own,
// with any digits: thousands in a training log.
func repeats(numbers []document.Number) []int {
	const fullLine = 200 // numbers; a longer line counts as several
	var (
		seed     = maphash.MakeSeed()
		wordings = make([]uint64, len(numbers))
		counts   = map[uint64]int{}
		letters  []byte
		passage  *document.Passage
		lineEnd  int
	)
	for i := range numbers {
		n := &numbers[i]
		if n.Passage == passage && int(n.Start) < lineEnd {
			if wordings[i] = wordings[i-1]; i%fullLine == 0 {
				counts[wordings[i]]++
			}
			continue
		}
		passage = n.Passage
		lineStart := strings.LastIndexByte(passage.Text[:n.Start], '\n') + 1
		line, _, _ := strings.Cut(passage.Text[lineStart:], "\n")
		lineEnd = lineStart + len(line)

		letters = append(append(letters[:0], passage.Row...), passage.Column...)
		for _, c := range []byte(line) {
			if c > '9' {
				letters = append(letters, c)
			}
		}
		wordings[i] = maphash.Bytes(seed, letters)
		counts[wordings[i]]++
	}
	repeated := make([]int, len(numbers))
	for i, wording := range wordings {
		repeated[i] = counts[wording]
	}
	return repeated
}
