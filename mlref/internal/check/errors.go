package check

import "fmt"

// A refusal is the error with which a function that returns a plain value
// panics when it is given bad data.
type refusal struct{ error }

// Refuse panics with the error "name: cause", where name is such as
// "metrics.F1". It is for functions that have no error to return.
func Refuse(name, format string, args ...any) {
	panic(refusal{fmt.Errorf("%s: %w", name, fmt.Errorf(format, args...))})
}

// Named puts a name, such as "linear.Ridge", before a function's error. It also
// turns a panic from [Refuse] into that error, and lets any other panic go on.
// Call it as
//
//	defer check.Named("linear.Ridge", &err)
func Named(name string, err *error) {
	switch cause := recover().(type) {
	case nil:
	case refusal:
		*err = cause.error
	default:
		panic(cause)
	}
	if *err != nil {
		*err = fmt.Errorf("%s: %w", name, *err)
	}
}
