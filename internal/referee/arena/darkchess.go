package arena

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"darkchess/boards"
	"darkchess/cdc"
	"darkchess/internal/ai/luck"
	"darkchess/internal/chess/deal"
	"darkchess/internal/chess/material"
	"darkchess/internal/chess/record"
)

// DarkChess is the main game's [Traits.Name].
const DarkChess = "darkchess"

// darkChess is the main game's [Variant].
type darkChess struct{ rules string }

var chessDealers = map[DealKind]Dealer{
	RandomDeals:    {"deal", func(seed uint64) Board { return Board{Position: deal.Random(seed)} }},
	SparseDeals:    {"deal", func(seed uint64) Board { return Board{Position: deal.Sparse(seed)} }},
	ContestedDeals: {"deal", func(seed uint64) Board { return Board{Position: deal.Contested(seed)} }},
	// The job holds the secret.
	FaceDownDeals: {"deal", func(uint64) Board { return Board{Position: cdc.Initial()} }},
}

func (d darkChess) Traits() Traits {
	rules, _ := cdc.ParseRules(d.rules) // begin refuses unknown ones
	_, most := rules.Points()
	return Traits{
		Name: DarkChess, Rules: d.rules, Engine: "agent", Baseline: "baseline", Tunable: "agent",
		PlyLimit: DefaultPlyLimit, MaxPoints: most, EitherBegins: true,
		Dealers: chessDealers, Usual: "the ten bundled boards",
		adjudicable: true, resumable: true, typicalPliesEach: 65, typicalPlayout: time.Second / 700_000,
	}
}

func (darkChess) UsualBoards() ([]Board, error) {
	bundled, err := boards.All()
	list := make([]Board, len(bundled))
	for i, board := range bundled {
		list[i] = Board{Name: board.Name, Position: board.Position}
	}
	return list, err
}

func (darkChess) ReadBoards(path, name string) ([]Board, error) {
	// Draw rules do not matter: a game starts from the position, with no history.
	read, err := record.ReadFile(path, cdc.HW2)
	if err != nil {
		return nil, err
	}
	position := read.Game.Position()
	if !position.CanMove() {
		return nil, fmt.Errorf("%s: %v has no move, so the game is over already", path, position.Turn())
	}
	return []Board{{Name: name, Position: position}}, nil
}

func (d darkChess) playedBy(e Engine) bool {
	return e.mode() != gomocupMode && d.Traits().admits(e)
}

func (d darkChess) flags(job Job) []string {
	if job.Limits.Clock > 0 {
		return []string{"rules", d.rules, "clock", "game"}
	}
	return []string{"rules", d.rules, "clock", "ply"}
}

func (d darkChess) begin(g Result) (state, error) {
	rules, err := cdc.ParseRules(d.rules)
	job := g.Job
	return &chessState{secret: deal.Secret(job.Deal, job.Board.Position), chessView: chessView{
		board: job.Board.Name, first: job.First,
		Record: record.Record{
			Game: cdc.NewGame(job.Board.Position, rules), NamesRules: true, Started: g.Started,
			Players: [2]string{job.Players[job.First].Engine, job.Players[job.First.Other()].Engine},
		},
	}}, err
}

// chessState is a game of dark chess.
type chessState struct {
	chessView
	secret [cdc.NumSquares]cdc.Piece
}

// chessView is all that the engines may know of a game.
type chessView struct {
	record.Record
	board string // its name
	first Side
}

func (v *chessView) mover() Side { return v.first ^ Side(v.Game.Len()%2) }

// colorOf returns a side's colour, which may be undecided.
func (v *chessView) colorOf(side Side) cdc.Color {
	if side == v.mover() {
		return v.Game.Position().Turn()
	}
	return v.Game.Position().Turn().Opponent()
}

func (s *chessState) String() string { return s.Game.Position().String() }

func (s *chessState) open(ctx context.Context, m mode, c *contestant) (link, error) {
	switch m {
	case fileMode:
		return openFiles(c, &s.chessView)
	case socketMode:
		return openSocket(ctx, c, &s.chessView)
	case wakasagiMode:
		return openWakasagi(c, &s.chessView)
	}
	client, err := connect(c, isReply)
	if err != nil {
		return nil, err
	}
	_, _, err = client.greet(ctx)
	return mgtpLink{client, &s.chessView}, err
}

func (s *chessState) resolve(text string) (string, error) {
	fromName, toName, _ := strings.Cut(text, "-")
	from, fromErr := cdc.ParseSquare(fromName)
	to, toErr := cdc.ParseSquare(toName)
	move := cdc.NewMove(from, to)
	if err := cmp.Or(fromErr, toErr, s.Game.Position().CheckMove(move)); err != nil {
		return "", fmt.Errorf("illegal ply %s: %w", text, err)
	}
	// Face-down pieces never move, so the secret's squares stay right for them.
	return cdc.Ply{Move: move, Revealed: s.secret[to]}.String(), nil
}

func (s *chessState) play(played Ply) error {
	ply, err := cdc.ParsePly(played.Move)
	if err != nil {
		return err
	}
	s.Elapsed = append(s.Elapsed, played.Elapsed)
	return s.Game.Play(ply)
}

func (s *chessState) over() bool { return s.Game.Ending() != cdc.Unfinished }

func (s *chessState) faceDown() string { return material.HiddenIn(s.Game.Position()).String() }

func (s *chessState) score(result *Result, mover Side) {
	position := s.Game.Position()
	if result.Red = mover; position.Turn() == cdc.Black {
		result.Red = mover.Other()
	}
	if result.Ending == "" {
		if result.Ending = s.Game.Ending().String(); s.Game.Ending() == cdc.NoMove {
			if result.Winner = mover; s.Game.Winner() != position.Turn() {
				result.Winner = mover.Other()
			}
		}
	}
	winner := cdc.NoColor
	if result.Winner != Nobody {
		winner = result.ColorOf(result.Winner)
	}
	for side := range result.Scores {
		result.Scores[side] = s.Game.Rules().Score(position, result.ColorOf(Side(side)), winner)
	}
	if result.Luck = luck.Of(s.Game); s.first == B {
		result.Luck = -result.Luck
	}
	if _, most := s.Game.Rules().Points(); result.Ending == Adjudicated && most > cdc.WinPoints { // a game that is played out nearly always leaves the loser no piece
		result.Scores[result.Winner] = cdc.WinPoints + float64(position.Material(winner))*cdc.MaxBonus/cdc.FullMaterial
	}
}

func (s *chessState) writeRecord(w io.Writer, g Game) error {
	return record.Write(w, s.finished(g.Result))
}

// finished returns the record with the referee's verdict.
func (s *chessState) finished(r Result) record.Record {
	outcome, reason := "draw", r.Ending
	if r.Winner != Nobody {
		outcome = r.ColorOf(r.Winner).String() + " wins"
	}
	if r.Forfeit != nil {
		reason += ", " + string(r.Forfeit.Cause)
	}
	s.Result = fmt.Sprintf("%s (%s), red %.3f, black %.3f", outcome, reason, r.Scores[r.Red], r.Scores[r.Red.Other()])
	s.Allowance = cmp.Or(r.Job.Limits.Clock, r.Job.Limits.Ply, DefaultPlyLimit)
	return s.Record
}

// ChessRecord plays a game of dark chess again, for the tools that know no other game.
func (g Game) ChessRecord() (record.Record, error) {
	s, err := g.replay()
	if chess, is := s.(*chessState); is {
		return chess.finished(g.Result), nil
	}
	return record.Record{}, cmp.Or(err, fmt.Errorf("this is for dark chess only, and game %q is %s", g.Job.ID, g.Job.Rules))
}
