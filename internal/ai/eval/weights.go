// Package eval estimates how a game will end, and which move is best, with small networks.
//
// The material network sees only which pieces live. It says whether that
// material wins, draws or loses, and how much each piece's situation matters.
//
// The piece network looks from each piece at every other one: it sums a row of
// weights for each, chosen by the two kinds and by where the other stands. So
// it can tell that a piece is cornered, guarded or about to trap another. A move
// changes one row of every sum, which makes updates cheap.
//
// A second layer joins the two. There is one such set of networks for boards with every
// piece face up, and one for the rest. The policy is another piece network, with
// an output for each move. All are the same for either colour and for the board's
// four mirror images. Package fit learns the weights.
package eval

import (
	"unsafe"

	"darkchess/cdc"
)

// The sizes of the networks.
const (
	Width  = 32 // units for each piece: two AVX2 registers
	Hidden = 96 // units of the material network
	// Traits is how many numbers sum up the pieces' situation: one for two units.
	Traits = Width / 2
	Mixed  = 32 // units of the second layer
)

// The outputs, as logits, for the side to move. The first four are the whole
// evaluation's too, and the others only the material network's.
const (
	HeadWin = iota
	HeadLoss
	HeadWinLead
	HeadLossLead
	// HeadGains begins the weight of each piece's situation, by [Relative] piece.
	HeadGains
	// HeadMixed begins the biases of the second layer.
	HeadMixed = 32
	NumHeads  = HeadMixed + Mixed
)

// SituationShares is how the sum of the traits moves each logit: the final lead less than the outcome.
var SituationShares = [HeadGains]float32{HeadWin: 1, HeadLoss: -1, HeadWinLead: 0.125, HeadLossLead: -0.125}

// Weights are all of the networks' parameters.
type Weights struct {
	FaceUp Networks
	// FaceDown serves while any piece is face down. If it is all zeros, FaceUp stands in.
	FaceDown Networks
	Policy   Policy
}

// ForFaceDown returns the networks that serve while a piece is face down.
func (w *Weights) ForFaceDown() *Networks {
	if w.FaceDown.HeadBias == [NumHeads]float32{} {
		return &w.FaceUp
	}
	return &w.FaceDown
}

// A face-down piece counts as one more kind where it observes, for the policy
// of flips, and as one more piece where it is seen.
const (
	CoveredKind  = cdc.NumKinds
	CoveredPiece = cdc.NumPieces
)

// Sight is the first layer of a piece network.
type Sight struct {
	// Pairs is indexed by the observer's kind, the [Relative] piece that it sees,
	// and their [Offset]. Each face-down piece is also seen by its kind, at [PoolOffset].
	Pairs   [CoveredKind + 1][CoveredPiece + 1][NumOffsets][Width]float32
	Squares [CoveredKind + 1][NumPlaces][Width]float32
}

// Networks are the parameters of one phase's evaluation.
type Networks struct {
	Sight
	// Turn is a piece's bias, and Out the weights of its units in the traits. Their
	// first index is 0 for a piece of the side to move.
	Turn, Out [2][cdc.NumKinds][Width]float32

	Inputs   [NumInputs][Hidden]float32
	Heads    [Hidden][NumHeads]float32
	HeadBias [NumHeads]float32

	// Mix and QuietMix lead from the traits and the [QuietStage] to the second
	// layer, and Final from there to the logits.
	Mix      [Traits][Mixed]float32
	QuietMix [NumQuietStages][Mixed]float32
	Final    [HeadGains][Mixed]float32
	// Quiet is added to the logits of both a win and a loss.
	Quiet [NumQuietStages]float32
}

// Policy holds the parameters of the moves' logits. If it is all zeros, every move is as likely as any other.
type Policy struct {
	Sight
	// Out is indexed by the kind that moves, and the move's [Action].
	Out [CoveredKind + 1][NumActions][Width]float32
}

// Flat returns some weights, which must be nothing but float32s, as a slice that shares their memory.
func Flat[T any](part *T) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(part)), unsafe.Sizeof(*part)/unsafe.Sizeof(float32(0)))
}
