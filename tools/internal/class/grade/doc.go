// Package grade turns answers into marks. [Mark] marks one student's answers against the key and names the mistakes
// behind the wrong ones. [Run] does that for a whole class: it chooses the submission that counts, applies the
// instructor's table of adjustments, and flags answers that are someone else's.
package grade
