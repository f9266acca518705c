// Package ensemble combines many models into one: random forests, extra trees,
// bagging, gradient boosting, AdaBoost, voting and stacking. For the same
// RandomState they draw scikit-learn's samples and grow its trees. Package tree
// describes the trees and their settings.
package ensemble
