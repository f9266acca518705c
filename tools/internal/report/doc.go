// Package report writes the HTML pages of verify, sweep and drift, and their
// Markdown summaries for a pull request. A page opens with its verdict, shows
// what needs attention, and folds the rest away.
package report
