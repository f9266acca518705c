// Package version names this release of coursecheck, for --version, reports and keys.
package version

const (
	// Number is the release, as in CHANGELOG.md and in the names of the wheels.
	Number = "0.2.0"

	// Reference is the stack that mlref and the built-in goldens are held to.
	Reference = "scikit-learn 1.9.0, NumPy 2.5.1, pandas 2.3.3, SciPy 1.18.1"

	// Full names both.
	Full = "coursecheck " + Number + " (reference: " + Reference + ")"
)
