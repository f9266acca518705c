package rerun

// NewNamer returns a function that names a result after its label or its code, and never gives a name twice.
func NewNamer() func(text string) string { return namer{}.next }
