package report

import "fmt"

// meanings explains each status to a reader who has not seen the manual.
var meanings = map[string]string{
	"wrong":           "The text prints another number than the analysis gives.",
	"erratum":         "This is a known misprint, and the text still has it.",
	"no longer wrong": "This is listed as an erratum, but now agrees.",
	"over-precise":    "The text prints more digits than machines agree on.",
	"refuted":         "The text says this, and its own numbers say otherwise.",
	"false":           "The results do not bear this conclusion out.",
	"planted":         "The data was invented to show these, so it is no evidence for them.",
	"stale":           "Every rerun gives other values than the notebook shows.",
	"unseeded":        "Reruns differ from each other, so no student will see these values.",
	"unstable":        "The value moves with the last bits of the arithmetic, so machines will disagree.",
	"error":           "The cell raises an error, or cannot be run.",
	"suspect":         "The text gives a number that is near an output, but is not that output.",
	"unchecked":       "This was not run, or there is nothing to compare it with.",
	"departs":         "mlref, an independent implementation, gets another answer from the same input.",
}

func meaning(status any) string { return meanings[fmt.Sprint(status)] }
