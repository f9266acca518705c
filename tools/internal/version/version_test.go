package version

import (
	"os"
	"strings"
	"testing"
)

func TestTheVersionsAreThoseOfTheOracleAndTheChangelog(t *testing.T) {
	pins := strings.Split(strings.ToLower(strings.NewReplacer(", ", ",", " ", "=").Replace(Reference)), ",")
	for file, wanted := range map[string][]string{"../../oracle/environment.yml": pins, "../../../CHANGELOG.md": {"## " + Number}} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range wanted {
			if !strings.Contains(string(text), want) {
				t.Errorf("%s lacks %q", file, want)
			}
		}
	}
}
