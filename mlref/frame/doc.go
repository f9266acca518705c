// Package frame is a typed table with missing values, which gives the digits
// and the row order of a pandas DataFrame.
//
// A [Frame] is a list of named columns of floats, ints, bools or text. It
// never changes: every operation returns a new one, which shares the columns
// that it left alone, and slices are copied on the way in and out. There is no
// index; rows are known by position, as after reset_index.
//
// A missing float is NaN and missing text is the empty string. As in pandas,
// ints and bools cannot be missing: where an operation leaves a hole in them,
// ints become floats and bools become the text True and False.
//
// What pandas refuses, such as naming a column that is not there or merging
// text with numbers, panics with an error, as package mlref describes. Package
// tablefile checks the columns of a user's file as it reads them.
package frame
