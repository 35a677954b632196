package main

import "darkchess/games"

const (
	size    = 5
	squares = size * size
	cubes   = 6
	// A move is a square times three plus a direction. The die's faces, from 1, follow the moves.
	firstFace = 3 * squares
	moveSpace = firstFace + cubes
)

// Squares count from red's corner, at the top left, row by row. Red goes right, down or both, and blue the opposite ways.
var (
	steps = [3]struct{ right, down int }{{1, 0}, {0, 1}, {1, 1}}
	goals = [2]int8{squares - 1, 0}
)

// gone is the square of a cube that has been taken.
const gone = -1

// position is small, so that Undo can simply keep a copy of each.
type position struct {
	// at has each side's squares, by the cubes' numbers less one.
	at   [2][cubes]int8
	turn int8
	// die is zero until it is rolled.
	die int8
}

// state is a [games.State], and [games.Chancy].
type state struct {
	position
	earlier []position
}

func (s *state) Turn() int { return int(s.turn) }

// Result ends the game when the side that has just moved is in the far corner, or has taken the last cube.
func (s *state) Result() games.Result {
	left := 0
	for cube := range cubes {
		if s.at[1-s.turn][cube] == goals[1-s.turn] {
			return games.Result{Ending: "corner", Value: -1}
		}
		if s.at[s.turn][cube] != gone {
			left++
		}
	}
	if left == 0 {
		return games.Result{Ending: "no-cube", Value: -1}
	}
	return games.Result{}
}

func (s *state) AwaitsChance() bool { return s.die == 0 && !s.Result().Over() }

func (*state) Probability(games.Move) float64 { return 1.0 / cubes }

func (s *state) AppendMoves(moves []games.Move) []games.Move {
	switch {
	case s.Result().Over():
	case s.die == 0:
		for face := range games.Move(cubes) {
			moves = append(moves, firstFace+face)
		}
	case s.at[s.turn][s.die-1] != gone:
		moves = s.appendSteps(moves, s.at[s.turn][s.die-1])
	default: // the next lower cube or the next higher one takes its place
		moves = s.appendSteps(s.appendSteps(moves, s.nextCube(-1)), s.nextCube(+1))
	}
	return moves
}

// nextCube returns the square of the mover's first cube below or above the die's number.
func (s *state) nextCube(by int8) int8 {
	for cube := s.die - 1 + by; 0 <= cube && cube < cubes; cube += by {
		if square := s.at[s.turn][cube]; square != gone {
			return square
		}
	}
	return gone
}

func (s *state) appendSteps(moves []games.Move, from int8) []games.Move {
	if from == gone {
		return moves
	}
	for direction := range games.Move(len(steps)) {
		if move := 3*games.Move(from) + direction; s.target(move) != gone {
			moves = append(moves, move)
		}
	}
	return moves
}

// target returns the square that a move leads to, or gone if that is off the board.
func (s *state) target(move games.Move) int8 {
	from, step, sign := int(move/3), steps[move%3], 1-2*int(s.turn)
	column, row := from%size+sign*step.right, from/size+sign*step.down
	if min(column, row) < 0 || max(column, row) >= size {
		return gone
	}
	return int8(row*size + column)
}

// Play takes whatever cube stands on the target, the mover's own too.
func (s *state) Play(move games.Move) {
	s.earlier = append(s.earlier, s.position)
	if move >= firstFace {
		s.die = int8(move-firstFace) + 1
		return
	}
	from, to := int8(move/3), s.target(move)
	for side := range s.at {
		for cube, square := range s.at[side] {
			switch square {
			case to:
				s.at[side][cube] = gone
			case from:
				s.at[side][cube] = to
			}
		}
	}
	s.turn, s.die = 1-s.turn, 0
}

func (s *state) Undo() {
	last := len(s.earlier) - 1
	s.position, s.earlier = s.earlier[last], s.earlier[:last]
}

// randomSetup shuffles each side's cubes in its corner, as the players may arrange them at will.
func randomSetup(intN func(int) int) games.State {
	s := usualSetup()
	for side := range s.at {
		for i := range cubes {
			j := intN(i + 1)
			s.at[side][i], s.at[side][j] = s.at[side][j], s.at[side][i]
		}
	}
	return s
}

func usualSetup() *state {
	return &state{position: position{at: [2][cubes]int8{{0, 1, 2, 5, 6, 10}, {24, 23, 22, 19, 18, 14}}}}
}
