package lessons

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
)

// An Outcome is what one run of a lesson gave. Twins print the same JSON.
type Outcome struct {
	Format   int               `json:"format"`
	Lesson   string            `json:"lesson"`
	Settings Settings          `json:"parameters"`
	Versions map[string]string `json:"versions,omitempty"` // a twin's libraries
	Results  golden.Results    `json:"results"`

	plots  []func() Plot
	reruns func() []golden.Results // nil unless mlref computed the results
}

const outcomeFormat = 1

// ParseOutcome reads the JSON of another program, whose results may leave out
// their steps. The name goes into errors.
func ParseOutcome(name string, text []byte) (*Outcome, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	o := &Outcome{Format: outcomeFormat}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // A seed may be too large for a float.
	err := decoder.Decode(o)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return nil, fmt.Errorf("%s, line %d, is not JSON: %w", name, line, err)
	}
	if err == nil && len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		err = errors.New("more text follows the JSON")
	}
	if err = cmp.Or(err, o.validate()); err != nil {
		return nil, fmt.Errorf("%s is not a lesson's results: %w", name, err)
	}
	return o, nil
}

func (o *Outcome) validate() error {
	switch {
	case o.Format != outcomeFormat:
		return fmt.Errorf("its format is %d, and this coursecheck reads format %d", o.Format, outcomeFormat)
	case len(o.Results) == 0:
		return errors.New(`"results" is empty`)
	}
	placed := slices.Clone(o.Results)
	for i := range placed {
		placed[i].Step = cmp.Or(placed[i].Step, firstStep)
	}
	return placed.Validate()
}
