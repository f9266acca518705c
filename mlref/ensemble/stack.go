package ensemble

import (
	"cmp"
	"errors"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
	"github.com/coursecheck/coursecheck/mlref/selection"
)

// A Stack is what either kind of stacking learns.
type Stack[Y int | float64] struct {
	Members []mlref.Model[*mlref.Matrix, Y]
	Methods []Method // by member, and never Auto
	Final   mlref.Model[*mlref.Matrix, Y]

	passthrough bool
}

// stacking holds the settings of either kind, with no defaults left.
type stacking[Y int | float64] struct {
	Estimators  []mlref.Estimator[*mlref.Matrix, Y]
	Final       mlref.Estimator[*mlref.Matrix, Y]
	CV          selection.Splitter
	Method      Method
	Passthrough bool
}

func (s stacking[Y]) fit(x *mlref.Matrix, y []Y) (stack Stack[Y], err error) {
	stack.passthrough = s.Passthrough
	if stack.Members, err = fitEach(s.Estimators, x, y); err != nil {
		return stack, err
	}
	for _, model := range stack.Members {
		stack.Methods = append(stack.Methods, cmp.Or(s.Method, firstMethod(model, x.Take([]int{0}))))
	}
	features, err := stack.features(x, func(i int) (*mlref.Matrix, error) {
		switch stack.Methods[i] {
		case Probabilities:
			return selection.CrossValProba(s.Estimators[i], x, y, s.CV)
		case Decisions:
			return selection.CrossValDecisions(s.Estimators[i], x, y, s.CV)
		}
		return column(selection.CrossValPredict(s.Estimators[i], x, y, s.CV))
	})
	if err != nil {
		return stack, err
	}
	stack.Final, err = s.Final.Fit(features, y)
	return stack, err
}

// firstMethod resolves [Auto], by trying a model on a sample.
func firstMethod[Y any](model mlref.Model[*mlref.Matrix, Y], sample *mlref.Matrix) Method {
	if _, err := mlref.Probabilities(model, sample); !errors.Is(err, errors.ErrUnsupported) {
		return Probabilities
	}
	if _, err := mlref.Decisions(model, sample); !errors.Is(err, errors.ErrUnsupported) {
		return Decisions
	}
	return Predictions
}

// Transform returns the features that the final model sees.
func (s *Stack[Y]) Transform(x *mlref.Matrix) (*mlref.Matrix, error) {
	return s.features(x, func(i int) (*mlref.Matrix, error) {
		switch s.Methods[i] {
		case Probabilities:
			return mlref.Probabilities(s.Members[i], x)
		case Decisions:
			return mlref.Decisions(s.Members[i], x)
		}
		return column(s.Members[i].Predict(x))
	})
}

// features joins what each member says.
func (s *Stack[Y]) features(x *mlref.Matrix, ask func(member int) (*mlref.Matrix, error)) (*mlref.Matrix, error) {
	parts, err := parallel.Map(len(s.Members), ask)
	if err != nil {
		return nil, err
	}
	for i, part := range parts {
		if s.Methods[i] == Probabilities && part.Width() == 2 {
			parts[i] = mlref.FromColumns(part.Col(1))
		}
	}
	if s.passthrough {
		parts = append(parts, x)
	}
	return mlref.Beside(parts...), nil
}

func askFinal[Y int | float64, T any](
	s *Stack[Y], x *mlref.Matrix, ask func(mlref.Model[*mlref.Matrix, Y], *mlref.Matrix) (T, error),
) (none T, err error) {
	features, err := s.Transform(x)
	if err != nil {
		return none, err
	}
	return ask(s.Final, features)
}

// column makes a matrix of predictions.
func column[Y int | float64](predicted []Y, err error) (*mlref.Matrix, error) {
	return mlref.NewMatrix(len(predicted), 1, mlref.Map(predicted, func(v Y) float64 { return float64(v) })), err
}
