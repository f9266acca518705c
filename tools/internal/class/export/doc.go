// Package export keeps the folder of marks. It writes tables and a page for the instructor, feedback for each student
// and the filled-in Canvas or Moodle gradebook, and reads back what the instructor and the last run left there.
package export
