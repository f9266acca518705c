package grade

import (
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/wording"
)

// Advice words a diagnosis for the student, in paragraphs. A mistake's feedback is written as a fact, so it is put as
// something to check unless the diagnosis is certain.
func Advice(key *answerkey.Key, d Diagnosis) []string {
	paragraphs := []string{wording.Say("diagnosis", d)}
	for _, name := range d.Detours {
		feedback := key.Detour(name).Feedback
		if !d.Certain {
			feedback = wording.Say("possible mistake", feedback)
		}
		paragraphs = append(paragraphs, feedback)
	}
	return paragraphs
}
