package mcts

// Rules are the part of a [Game] that random playouts need.
type Rules[M Move] interface {
	AppendMoves(moves []M) []M
	Play(move M)
	Undo()
	Outcome() (value float64, over bool)
}

// RandomPlayouts is a [Game.Simulate] for a game without chance that always ends: every move is as likely as any other.
func RandomPlayouts[M Move](game Rules[M], random Random, n, horizon int) []Playout[M] {
	playouts := make([]Playout[M], n)
	var legal []M
	for i := range playouts {
		p := &playouts[i]
		value, over := game.Outcome()
		for ; !over; value, over = game.Outcome() {
			legal = game.AppendMoves(legal[:0])
			move := legal[int(random.Float64()*float64(len(legal)))]
			p.Moves = append(p.Moves, move)
			game.Play(move)
		}
		for range p.Moves {
			value = -value
			game.Undo()
		}
		p.Value, p.Moves = value, p.Moves[:min(horizon, len(p.Moves))]
	}
	return playouts
}
