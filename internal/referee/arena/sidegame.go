package arena

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"darkchess/games"
	"darkchess/games/catalog"
	"darkchess/games/gomoku"
	"darkchess/games/starts"
	"darkchess/internal/base/printable"
	"darkchess/internal/base/prng"
)

// sideGame is the [Variant] of any game of package catalog.
type sideGame struct{ *games.Game }

func (g sideGame) Traits() Traits {
	opening := func(seed uint64) Board { return Board{Start: g.textOf(g.Opening(prng.Seeded(seed).IntN))} }
	return Traits{
		Name: g.Name, Rules: g.Name, Engine: g.Engine, Baseline: catalog.SearchEngine, Tunable: catalog.SearchEngine,
		PlyLimit: g.MoveLimit, MaxPoints: 1,
		Dealers: map[DealKind]Dealer{RandomDeals: {"opening", opening}}, Usual: "the usual start", UsualDeals: 10,
		typicalPliesEach: g.TypicalPlies / 2, typicalPlayout: g.TypicalPlayout,
	}
}

// textOf returns a start as a [Board] holds it.
func (g sideGame) textOf(start games.State) string {
	if usual, err := g.Parse(""); err == nil && usual.String() == start.String() {
		return starts.Usual
	}
	return start.String()
}

// SeedChance gives a job of a side game with chance the seed of all its outcomes. It leaves any other job as it is.
func (j *Job) SeedChance(seed uint64) {
	game := catalog.Find(j.Rules)
	if game == nil {
		return
	}
	start, err := starts.Parse(game, j.Board.Start)
	if _, chancy := start.(games.Chancy); chancy && err == nil {
		j.Deal, j.FirstOutcome = seed, outcomeAfter(0, start, seed)
	}
}

// outcomeAfter names the outcome that is due after some plies, or returns "". Each ply has a random
// number of its own, so the dice of two games with one seed agree however the moves differ.
func outcomeAfter(plies int, state games.State, seed uint64) string {
	if !games.AwaitsChance(state) {
		return ""
	}
	return state.MoveText(games.RandomMove(state, prng.Seeded(prng.Derive(seed, uint64(plies)))))
}

func (sideGame) UsualBoards() ([]Board, error) {
	return []Board{{Name: starts.Usual, Start: starts.Usual}}, nil
}

func (g sideGame) ReadBoards(path, name string) (list []Board, err error) {
	read, err := starts.Read(g.Game, path)
	for _, start := range read {
		board := Board{Name: name, Start: g.textOf(start.State)}
		if len(read) > 1 {
			board.Name += fmt.Sprint(":", start.Line)
		}
		list = append(list, board)
	}
	return list, err
}

func (g sideGame) playedBy(e Engine) bool {
	if e.mode() == gomocupMode {
		return g.Name == gomoku.Game().Name
	}
	return e.mode() == plainMode && g.Traits().admits(e)
}

func (sideGame) flags(Job) []string { return nil }

func (g sideGame) begin(r Result) (state, error) {
	position, err := starts.Parse(g.Game, r.Job.Board.Start)
	if err == nil {
		err = starts.Advance(position, r.Job.FirstOutcome)
	}
	return &sideState{State: position, game: g.Game, start: r.Job.Board.Start, last: r.Job.FirstOutcome, dice: r.Job.Deal}, err
}

// sideState is a side game in progress.
type sideState struct {
	games.State
	game        *games.Game
	start, last string // the first position, and the last ply or else the first outcome
	dice        uint64
	plies       int
}

func (s *sideState) open(ctx context.Context, m mode, c *contestant) (link, error) {
	if m == gomocupMode {
		client, err := connect(c, isGomocupReply)
		if err != nil {
			return nil, err
		}
		l := &gomocupLink{client: client, state: s}
		return l, l.start(ctx)
	}
	client, err := connect(c, isReply)
	if err != nil {
		return nil, err
	}
	_, _, err = client.greet(ctx)
	return sideLink{client, s}, err
}

func (s *sideState) resolve(text string) (string, error) {
	move, err := s.ParseMove(text)
	if err != nil {
		return "", err
	}
	text = s.MoveText(move)
	s.Play(move)
	defer s.Undo()
	return strings.TrimSpace(text + " " + outcomeAfter(s.plies+1, s.State, s.dice)), nil
}

func (s *sideState) play(ply Ply) error {
	if s.last, s.plies = ply.Move, s.plies+1; strings.TrimSpace(ply.Move) == "" {
		return errors.New("it has no move")
	}
	return starts.Advance(s.State, ply.Move)
}

func (s *sideState) over() bool { return s.Result().Over() }

func (*sideState) faceDown() string { return "" }

func (s *sideState) score(result *Result, mover Side) {
	result.Red = mover ^ Side(s.Turn())
	if end := s.Result(); result.Ending == "" {
		result.Ending, result.Winner = end.Ending, [...]Side{mover.Other(), Nobody, mover}[end.Value+1]
	}
	result.Scores = [2]float64{result.Points(A), result.Points(B)}
}

func (s *sideState) writeRecord(w io.Writer, g Game) error {
	job, colors, result := g.Job, s.game.Colors, "draw"
	if g.Winner != Nobody {
		result = colors[g.Winner^g.Red] + " wins"
	}
	if result += " (" + g.Ending + ")"; g.Forfeit != nil {
		result += ": " + printable.Text(g.Forfeit.Error())
	}
	fmt.Fprintf(w, "game: %s\n", job.Rules)
	for color, side := range []Side{g.Red, g.Red.Other()} {
		fmt.Fprintf(w, "%s: %s\n", colors[color], printable.Text(job.Players[side].Engine))
	}
	if fmt.Fprintf(w, "start: %s\n", job.Board.Start); job.FirstOutcome != "" {
		fmt.Fprintf(w, "chance: %s\n", job.FirstOutcome)
	}
	fmt.Fprintf(w, "result: %s\n\n", result)
	for i, ply := range g.Plies {
		fmt.Fprintf(w, "%3d. %-5s %-8s %.3f s\n", i+1, colors[job.MoverOf(i)^g.Red], ply.Move, ply.Elapsed.Seconds())
	}
	_, err := fmt.Fprint(w, "\n", s.Diagram())
	return err
}
