package perfect

import (
	"path/filepath"
	"testing"

	"darkchess/internal/present/figure"
)

func TestMorePlayoutsFindMorePerfectMoves(t *testing.T) {
	result, err := Study{C: []float64{1}, Playouts: []int{1000, 2}, Positions: 20, Seed: 1}.Run(t.Context(), "perfect")
	if err != nil {
		t.Fatal(err)
	}
	p := result.Perfect
	if few, many := p.Percent[0][0].Mean, p.Percent[0][1].Mean; many < few+10 || many < p.Chance+30 {
		t.Errorf("%+v", p)
	}
	if err := figure.Draw(result, filepath.Join(t.TempDir(), "plot")); err != nil {
		t.Error(err)
	}
}
