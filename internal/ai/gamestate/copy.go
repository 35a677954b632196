package gamestate

// Copy puts the state where another is, so that two goroutines can search from there.
// It keeps its own evaluator. The other's tables must not change meanwhile.
func (g *State) Copy(from *State) {
	evaluator, frames := g.evaluator, g.frames[:0]
	*g = *from
	frames = append(frames, from.frames...)
	g.evaluator, g.frames, g.now = evaluator, frames, &frames[from.last]
	if from.tables != nil {
		g.tables = from.tables.Reader()
	}
}
