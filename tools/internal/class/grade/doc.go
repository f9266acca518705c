// Package grade turns answers into marks. [Mark] marks one student's answers
// against the key and names the mistakes behind the wrong ones. [Run] does that
// for a whole class, applies the instructor's adjustments, and flags answers
// that are someone else's.
package grade
