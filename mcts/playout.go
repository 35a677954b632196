package mcts

// Rules are the part of a [Game] that random playouts need.
type Rules[M Move] interface {
	AppendMoves(moves []M) []M
	Play(move M)
	Undo()
	Outcome() (value float64, over bool)
}

// RandomPlayouts is a [Game.Simulate] for a game that always ends: every move is as likely as any other.
// If the game is [Chancy], its outcomes are drawn by their probabilities.
func RandomPlayouts[M Move](game Rules[M], random Random, n, horizon int) []Playout[M] {
	playouts := make([]Playout[M], n)
	chancy, _ := game.(Chancy[M])
	var legal []M
	for i := range playouts {
		p, played := &playouts[i], 0
		value, over := game.Outcome()
		for ; !over; value, over = game.Outcome() {
			legal, played = game.AppendMoves(legal[:0]), played+1
			if chancy != nil && chancy.AwaitsChance() {
				game.Play(DrawOutcome(chancy, legal, random))
				continue
			}
			p.Moves = append(p.Moves, legal[int(random.Float64()*float64(len(legal)))])
			game.Play(p.Moves[len(p.Moves)-1])
		}
		for range played {
			game.Undo()
		}
		p.Value, p.Moves = value*float64(1-len(p.Moves)%2*2), p.Moves[:min(horizon, len(p.Moves))]
	}
	return playouts
}

// DrawOutcome picks one of the outcomes that are due, by their probabilities. It takes one random number.
func DrawOutcome[M Move](game Chancy[M], outcomes []M, random Random) M {
	mark, last := random.Float64(), len(outcomes)-1
	for _, outcome := range outcomes[:last] {
		if mark -= game.Probability(outcome); mark < 0 {
			return outcome
		}
	}
	return outcomes[last]
}
