package hope

import (
	"encoding/json"
	"fmt"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
)

// Format1 is a user's file of the first format, which has no networks and predicts no moves. Its rows
// are logistic regressions that correct the forecast for good play. Nothing writes one any more.
type Format1 struct {
	Version int `json:"hope_version"`
	// Heads are the chance of a win, that of a draw in a game that is not won, and the shares of the king and of the rest that a win keeps.
	Heads [][]float32 `json:"heads"`
	// Weight is their share in the chances of the results.
	Weight float32 `json:"-"`
}

const format1Heads, format1Inputs = 4, 10

func decodeFormat1(data []byte) (*Format1, error) {
	f := new(Format1)
	if err := json.Unmarshal(data, f); err != nil {
		return nil, err
	}
	if f.Version != 1 || len(f.Heads) != format1Heads {
		return nil, fmt.Errorf("want version 1 with %d heads, not version %d with %d", format1Heads, f.Version, len(f.Heads))
	}
	for head, row := range f.Heads {
		if len(row) != format1Inputs {
			return nil, fmt.Errorf("head %d has %d coefficients, not %d", head+1, len(row), format1Inputs)
		}
	}
	return f, nil
}

// Correct turns the forecast of a game that is not over into the one for a side whose opponent is weak.
func (f *Format1) Correct(forecast *eval.Forecast, board *eval.Board, side cdc.Color) {
	const army = cdc.NumSquares / 2
	own, other, living := &forecast[side&1], &forecast[side&1^1], board.Living
	enemies := func(kind cdc.Kind) float32 {
		return float32(living.Count(cdc.NewPiece(side.Opponent(), kind))) / float32(kind.Count())
	}
	lateness := float32(max(0, board.Quiet)) / eval.QuietLimit
	inputs := [format1Inputs]float32{
		1, own.Certainty + own.Outlook - 1, own.Outlook - 1, other.Certainty + other.Outlook - 1,
		min(1, float32(own.WinLead*cdc.FullMaterial)/float32(max(1, living.Value(side)))),
		float32(living.Side(side).Len()) / army, float32(living.Side(side.Opponent()).Len()) / army,
		enemies(cdc.Pawn), enemies(cdc.Cannon), lateness * lateness,
	}
	var outputs [format1Heads]float32
	for head, row := range f.Heads {
		for i, input := range inputs {
			outputs[head] += float32(row[i] * input)
		}
		outputs[head] = eval.Sigmoid(outputs[head])
	}
	win, king := max(own.Win, outputs[0]), cdc.King.Value()*living.Count(cdc.NewPiece(side, cdc.King))
	own.Win += float32(f.Weight * (win - own.Win))
	other.Win += float32(f.Weight * (float32((1-win)*(1-outputs[1])) - other.Win))
	own.WinLead = (float32(float32(king)*outputs[2]) + float32(float32(living.Value(side)-king)*outputs[3])) / cdc.FullMaterial
}
