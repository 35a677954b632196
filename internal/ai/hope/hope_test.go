package hope

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/chess/deal"
)

func TestAWeakOpponentIsWorthMorePointsButNeverMoreThanThereAre(t *testing.T) {
	weights, err := eval.Load("")
	if err != nil {
		t.Fatal(err)
	}
	model, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	state, gain := gamestate.New(eval.New(weights), nil), float32(0)
	const deals = 200
	for seed := range uint64(deals) {
		var plain eval.Forecast
		state.Begin(cdc.NewGame(deal.Sparse(seed), cdc.HW2))
		state.Forecast(&plain)
		hopeful, side := plain, cdc.Color(seed%2)
		Hope{model, 0.9}.Correct(&hopeful, state.Board(), side)
		own, most := hopeful[side], float32(state.Board().Living.Value(side))/cdc.FullMaterial
		if own.Win < plain[side].Win || own.Win+hopeful[side.Opponent()].Win > 1.0001 || own.WinLead > most {
			t.Errorf("deal %d: %+v became %+v, with %v of the material", seed, plain, hopeful, most)
		}
		gain += hopeful.Points(side, cdc.DrawPoints) - plain.Points(side, cdc.DrawPoints)
	}
	if gain/deals < 0.1 {
		t.Errorf("the mean gain is %v points", gain/deals)
	}
}

func TestAFileIsReadBackOrRefusedWithItsCause(t *testing.T) {
	model := Model{Win: {edge: 1.5}, RestKept: {quiet: -0.25}}
	data, err := model.Encode()
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "hope.json")
	for text, cause := range map[string]string{
		string(data):      "",
		string(data[:40]): "unexpected end",
		strings.Replace(string(data), `:1,`, `:2,`, 1): "not version 2",
		strings.Replace(string(data), `,-0.25`, ``, 1): "head 4 has 9",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		read, err := Load(path)
		if cause == "" && (err != nil || *read != model) || cause != "" && (err == nil || !strings.Contains(err.Error(), cause)) {
			t.Errorf("%s gave %v, %v", text, read, err)
		}
	}
}
