// Package gradescope makes an autograder for Gradescope, and is that autograder.
package gradescope

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"slices"

	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/outbox"
)

//go:embed run_autograder
var launcher []byte

// Bundle returns the zip. Its key has all that marking needs, and no secret.
func Bundle(key *answerkey.Key, linuxBinary []byte) ([]byte, error) {
	reduced := *key
	reduced.Secret, reduced.Entries = "", slices.Clone(key.Entries)
	for i := range reduced.Entries {
		reduced.Entries[i].Steps = nil
	}
	var encoded bytes.Buffer
	if err := reduced.Encode(&encoded); err != nil {
		return nil, err
	}
	unfinished, err := json.Marshal(newResults(apology(key.Language, nil)))
	if err != nil {
		return nil, err
	}
	const setup = "#!/bin/sh\n# The grader is one program, and needs nothing installed.\n"
	return outbox.Zip(
		outbox.File{Name: "setup.sh", Data: []byte(setup), Executable: true},
		// A clone on Windows may have changed the line endings.
		outbox.File{Name: "run_autograder", Data: bytes.ReplaceAll(launcher, []byte("\r"), nil), Executable: true},
		outbox.File{Name: "unfinished.json", Data: unfinished}, // the results, should the grader be killed
		outbox.File{Name: "coursecheck", Data: linuxBinary, Executable: true},
		outbox.File{Name: answerkey.File, Data: encoded.Bytes()},
	)
}
