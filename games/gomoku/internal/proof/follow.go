package proof

import "slices"

// Move returns the attacker's next move in a game, if the game has kept to the proof or to a mirror
// image of it. The defender's stones must be in the order of play.
func (p *Proof) Move(own, other []Point) (move Point, known bool) {
	if len(own) != len(other) {
		return 0, false
	}
	r := p.newReader()
	for _, claim := range p.Claims {
		for s := range Symmetry(symmetries) {
			if !r.begins(claim, s, own, other) {
				continue
			}
			if move := p.follow(claim, s, own, other); move != none {
				return move, true
			}
		}
	}
	return 0, false
}

// begins reports whether a game began with an image of a claim's stones.
func (r *reader) begins(claim Claim, s Symmetry, own, other []Point) bool {
	n := len(claim.Defender)
	among := func(claimed, played []Point) bool {
		return !slices.ContainsFunc(claimed, func(p Point) bool { return !slices.Contains(played, r.images[s][p]) })
	}
	return len(claim.Attacker) == n && n <= len(other) && among(claim.Attacker, own) && among(claim.Defender, other[:n])
}

func (p *Proof) follow(claim Claim, s Symmetry, own, other []Point) Point {
	r := p.newReader()
	for i, point := range claim.Attacker {
		r.put(r.images[s][point], attacker)
		r.put(other[i], defender)
	}
	at := claim.Start.within(Link{Symmetry: s})
	move := r.move(at)
	for _, reply := range other[len(claim.Defender):] {
		if !slices.Contains(own, move) || !r.empty.has(move) {
			return none
		}
		r.put(move, attacker)
		r.put(reply, defender)
		move, at = r.answer(at, reply)
	}
	if five := r.five(attacker); five != none {
		return five
	}
	if !r.empty.has(move) {
		return none
	}
	return move
}
