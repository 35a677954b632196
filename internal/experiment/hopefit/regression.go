package hopefit

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"darkchess/internal/ai/hope"
)

// example has a target from 0 to 1.
type example struct {
	features hope.Features
	target   float64
}

// ridge holds coefficients near zero until the evidence is more than one game's, whose positions share a result.
const ridge = 5

// regress is logistic regression.
func regress(examples []example) (coefficients hope.Features, err error) {
	// The loss is a mean, so that the optimiser's tolerance suits any number of examples.
	scale := 1 / float64(max(1, len(examples)))
	logitOf := func(e *example, x []float64) (logit float64) {
		for i, feature := range e.features {
			logit += x[i] * float64(feature)
		}
		return logit
	}
	problem := optimize.Problem{
		Func: func(x []float64) float64 {
			loss := ridge * floats.Dot(x, x) / 2
			for i := range examples {
				logit := logitOf(&examples[i], x)
				loss += math.Log1p(math.Exp(logit)) - examples[i].target*logit
			}
			return loss * scale
		},
		Grad: func(gradient, x []float64) {
			floats.ScaleTo(gradient, ridge, x)
			for i := range examples {
				miss := 1/(1+math.Exp(-logitOf(&examples[i], x))) - examples[i].target
				for j, feature := range examples[i].features {
					gradient[j] += miss * float64(feature)
				}
			}
			floats.Scale(scale, gradient)
		},
	}
	result, err := optimize.Minimize(problem, make([]float64, len(coefficients)), &optimize.Settings{GradientThreshold: 1e-6}, &optimize.BFGS{})
	if err != nil {
		return coefficients, err
	}
	for i, x := range result.X {
		coefficients[i] = float32(math.Round(x*1000) / 1000)
	}
	return coefficients, nil
}
