// Package selfplay plays the alpha-beta search against itself, and stores the games as
// samples. Searches end by counts of nodes, so a game is the same on any machine.
package selfplay

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"darkchess/internal/ai/eval"
	"darkchess/internal/experiment/samples"
)

// Plan fixes an endless sequence of games.
type Plan struct {
	Weights *eval.Weights `json:"-"`
	// Nodes are searched for each ply.
	Nodes int `json:"nodes"`
	// FaceDown is the share of games that start with every piece face down.
	FaceDown float64 `json:"face_down_share"`
	// TablePieces is the size of the largest endings that are known by their tables.
	TablePieces int    `json:"table_pieces"`
	Seed        uint64 `json:"seed"`
}

// MaxTablePieces bounds [Plan.TablePieces]. Each player solves its own tables,
// and those of five pieces would take longer than most runs do.
const MaxTablePieces = 4

// Check returns an error that names the flag of a setting that is out of range.
func (p Plan) Check() error {
	switch {
	case p.Nodes < 1:
		return errors.New("--nodes must be positive")
	case !(p.FaceDown >= 0 && p.FaceDown <= 1):
		return errors.New("--face-down-share must be from 0 to 1")
	case p.TablePieces < 0 || p.TablePieces > MaxTablePieces:
		return fmt.Errorf("--table-pieces must be from 0 to %d", MaxTablePieces)
	}
	return nil
}

// Name tells plans apart, so that several can share a folder.
func (p Plan) Name() string {
	digest := sha256.Sum256(fmt.Append(p.Weights.Encode(), p.Nodes, p.FaceDown, p.TablePieces, p.Seed))
	return fmt.Sprintf("%x", digest[:6])
}

// Batch is the games of one file: a few seconds of work, which is all that a kill loses.
type Batch struct{ Number, Games int }

// BatchGames is the size of every batch but the last.
const BatchGames = 200

func (b Batch) fileName(plan string) string {
	return fmt.Sprintf("%s-%05d%s", plan, b.Number, samples.Extension)
}
