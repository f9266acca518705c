package linear

// A Solver is a method of fitting. Each stops short of the optimum in its own place.
type Solver int

// Zero is the estimator's default.
const (
	// LBFGS is the quasi-Newton method of Byrd, Lu, Nocedal and Zhu (1995). It
	// stops when no entry of the gradient exceeds Tol, or the objective is flat
	// within rounding.
	LBFGS Solver = iota + 1
	// Liblinear is the Newton methods of Fan, Chang, Hsieh, Wang and Lin (2008),
	// for two classes and an L1Ratio of 0 or 1. They penalise the intercept too.
	Liblinear
	// SAG is the stochastic average gradient of Schmidt, Le Roux and Bach (2017).
	SAG
	// SAGA is the variant of Defazio, Bach and Lacoste-Julien (2014), for any L1Ratio.
	SAGA
)
