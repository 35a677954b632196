package eval

import (
	"math"

	"darkchess/cdc"
	"darkchess/internal/base/repeatable"
)

// Forecast is how a game is expected to end, for each colour.
type Forecast [2]Prospect

// Prospect is one side's part of a [Forecast]. Leads are shares of
// [cdc.FullMaterial], and never negative.
type Prospect struct {
	// Win is the chance of winning.
	Win float32
	// WinLead is the final lead if it wins, and DrawLead if the game is drawn.
	WinLead, DrawLead float32
	// Certainty runs from 0, for an even chance or less, to 1 for a game that is
	// won. It goes on growing where Win is too near 1 to show progress.
	Certainty float32
	// Outlook is the same below an even chance: 0 for a game that is hopeless, and 1 from even on.
	Outlook float32
}

// MaxLogit is where [Sigmoid] stops growing.
const MaxLogit = 12

func (p *Prospect) set(winLogit, leadLogit, lead float32) {
	p.Win, p.WinLead = Sigmoid(winLogit), Sigmoid(leadLogit)
	p.DrawLead, p.Certainty = clamp(lead, 0, 1), clamp(winLogit*(1.0/MaxLogit), 0, 1)
	p.Outlook = clamp(1+float32(winLogit*(1.0/MaxLogit)), 0, 1)
}

// WinLogit returns the logit of Win, within ±[MaxLogit].
func (p *Prospect) WinLogit() float32 { return float32((p.Certainty + p.Outlook - 1) * MaxLogit) }

// Final returns the forecast of a game that is over, with red ahead by lead.
// The winner of a draw is [cdc.NoColor].
func Final(lead int, winner cdc.Color) (forecast Forecast) {
	redLead := float32(lead) / cdc.FullMaterial
	forecast[cdc.Red].DrawLead, forecast[cdc.Black].DrawLead = clamp(redLead, 0, 1), clamp(-redLead, 0, 1)
	if winner != cdc.NoColor {
		won := &forecast[winner]
		won.Win, won.WinLead, won.Certainty, won.Outlook = 1, won.DrawLead, 1, 1
	}
	return forecast
}

// Points returns a side's expected homework score, if a draw is worth drawPoints.
func (f *Forecast) Points(side cdc.Color, drawPoints float32) float32 {
	own, other := &f[side&1], &f[side&1^1]
	draw := clamp(1-own.Win-other.Win, 0, 1)
	return float32(own.Win*(cdc.WinPoints+float32(cdc.MaxBonus*own.WinLead))) +
		float32(draw*(drawPoints+float32(cdc.MaxBonus*own.DrawLead)))
}

const sigmoidSteps = 16 // for each unit of a logit

var sigmoids = func() (table [2*MaxLogit*sigmoidSteps + 2]float32) {
	for i := range table {
		table[i] = float32(1 / (1 + repeatable.Exp(float64(MaxLogit*sigmoidSteps-i)/sigmoidSteps)))
	}
	return table
}()

// Sigmoid returns 1 / (1 + exp(-x)), interpolated in a table.
func Sigmoid(x float32) float32 {
	place := float32((clamp(x, -MaxLogit, MaxLogit) + MaxLogit) * sigmoidSteps)
	i := int(place)
	return sigmoids[i] + float32((place-float32(i))*(sigmoids[i+1]-sigmoids[i]))
}

// clamp is quicker than min and max, which must look out for NaN.
func clamp(x, low, high float32) float32 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// Doubt returns the standard deviation of the result, where a win is 1 and a draw is half.
// The evaluation's error grows with it.
func (f *Forecast) Doubt() float32 {
	lead := f[cdc.Red].Win - f[cdc.Black].Win
	return float32(math.Sqrt(float64(clamp(f[cdc.Red].Win+f[cdc.Black].Win-float32(lead*lead), 0, 1)))) / 2
}
