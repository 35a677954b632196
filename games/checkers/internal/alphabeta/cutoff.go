package alphabeta

// SampleDepth is where the course's sample player stops.
const SampleDepth = 5

// Fixed is the sample player's cutoff: it stops at the horizon, even amid an exchange.
func Fixed(n Node) bool { return n.Depth >= n.Horizon }

// Quiet goes on past the horizon for as long as a capture is due.
func Quiet(n Node) bool { return n.Depth >= n.Horizon && n.Position.Jumpers() == 0 }

// Selective spends its depth where the result is open. Forced moves are free, and a
// quiet line that is far outside the window ends early: the further, the earlier.
func Selective(n Node) bool {
	const (
		mostSaved     = 6
		deficitPerPly = man / 2
	)
	left := n.Horizon + n.Forced - n.Depth
	if left > mostSaved || n.Position.Jumpers() != 0 {
		return false
	}
	if left <= 0 {
		return true
	}
	threatened := *n.Position
	threatened.Turn = threatened.Turn.Other()
	return n.Depth >= 2 && threatened.Jumpers() == 0 && n.Deficit() > left*deficitPerPly
}
