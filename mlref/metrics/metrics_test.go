package metrics_test

import (
	"math"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/metrics"
)

func TestWhatScikitLearnRefusesPanicsWithTheCause(t *testing.T) {
	two, three, scores := []int{0, 1, 1}, []int{0, 1, 2}, []float64{0.2, 0.9, 0.4}
	withNaN := []float64{0, 1, math.NaN()}
	halves := mlref.FromRows([]float64{0.5, 0.5}, []float64{0.5, 0.5}, []float64{0.5, 0.5})
	for want, call := range map[string]func(){
		"Accuracy: no samples":                   func() { metrics.Accuracy[int](nil, nil) },
		"Accuracy: the label 0.2 is not a class": func() { metrics.Accuracy(scores, scores) },
		"F1: no samples":                         func() { metrics.F1(nil, nil) },
		"F1: 3 true values but 1 predictions":    func() { metrics.F1(two, two[:1]) },
		"MacroF1: no samples":                    func() { metrics.MacroF1[string](nil, nil) },
		"BalancedAccuracy: no samples":           func() { metrics.BalancedAccuracy[int](nil, nil) },
		"Matthews: no samples":                   func() { metrics.Matthews[int](nil, nil) },
		"ConfusionMatrix: none of the labels":    func() { metrics.ConfusionMatrix(two, three, 2) },
		"RMSE: no samples":                       func() { metrics.RMSE(nil, nil) },
		"R2: prediction 2 is NaN":                func() { metrics.R2(scores, withNaN) },
		"Precision: it is for two classes":       func() { metrics.Precision(two, three) },
		"Tally: it is for two classes":           func() { metrics.Tally(three, three) },
		"Recall: the positive class is 1":        func() { metrics.Recall([]int{2, 3}, []int{2, 3}) },
		"FBeta: beta is -1":                      func() { metrics.Tally(two, two).FBeta(-1) },
		"AUC: no samples":                        func() { metrics.AUC(nil, nil) },
		"AUC: it is for two classes":             func() { metrics.AUC(three, scores) },
		"AUC: score 2 is NaN":                    func() { metrics.AUC(two, withNaN) },
		"PrecisionAt: score 2 is NaN":            func() { metrics.PrecisionAt(two, withNaN, 1) },
		"AveragePrecision: the greater label":    func() { metrics.AveragePrecision([]int{1, 2, 2}, scores) },
		"LogLoss: no samples":                    func() { metrics.LogLoss(nil, nil) },
		"LogLoss: 1.5 is not a probability":      func() { metrics.LogLoss(two, []float64{0, 1, 1.5}) },
		"LogLoss: every true label is 1":         func() { metrics.LogLoss([]int{1, 1, 1}, scores) },
		"Brier: it is for two classes":           func() { metrics.Brier(three, scores) },
		"MulticlassLogLoss: the true label 2":    func() { metrics.MulticlassLogLoss(three, halves, two[:2]) },
		"OneVsOneAUC: the probabilities of row 0": func() {
			metrics.OneVsOneAUC(two, mlref.FromColumns(scores, scores), two[:2])
		},
		"SampleWeights: 3 samples but 0 weights": func() { metrics.SampleWeights(nil).F1(two, two) },
		"Area: x both rises and falls":           func() { metrics.Area(scores, scores) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if err, _ := recover().(error); err == nil || !strings.HasPrefix(err.Error(), "metrics."+want) {
					t.Errorf("panicked with %v", err)
				}
			}()
			call()
		})
	}
}

func TestWhatScikitLearnLeavesUndefinedIsNaN(t *testing.T) {
	if got := metrics.AUC([]int{1, 1}, []float64{0.2, 0.9}); !math.IsNaN(got) {
		t.Errorf("the AUC of one class is %v", got)
	}
	if got := metrics.R2([]float64{1}, []float64{1}); !math.IsNaN(got) {
		t.Errorf("the R² of one sample is %v", got)
	}
}

func TestFBetaRunsFromPrecisionToRecall(t *testing.T) {
	o := metrics.Outcomes{TP: 1, FP: 1, FN: 3}
	if low, high := o.FBeta(0), o.FBeta(math.Inf(1)); low != 0.5 || high != 0.25 {
		t.Errorf("got %v and %v, want 0.5 and 0.25", low, high)
	}
}
