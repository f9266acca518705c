// Package export writes the folder of marks: tables for the instructor, a page
// for the class, feedback for each student, and the Canvas or Moodle gradebook
// with the marks filled in.
package export
