package arena

import (
	"context"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol/wakasagi"
	"darkchess/internal/referee/arena/process"
)

// wakasagiLink speaks the course's protocol since 2025. As there, the side that waits gets a
// line only in a game that begins face down: an engine for the face-up homework would answer it.
type wakasagiLink struct {
	*client
	view *chessView
	// opponentSpent is what the other side's clock has run.
	opponentSpent time.Duration
	// waitedAt is when the last waiting line was sent, or zero.
	waitedAt time.Time
}

func openWakasagi(c *contestant, view *chessView) (link, error) {
	client, err := connect(c, func(line []byte) bool { return len(line) > 0 })
	if err != nil {
		return nil, err
	}
	client.replyRule = ": a reply is a whole line on standard output, such as MOVE A1 B1 or FLIP D2, and must be flushed"
	return &wakasagiLink{client: client, view: view}, nil
}

func (l *wakasagiLink) isFaceDown() bool {
	return l.view.Game.PositionAt(0).Bitboard(cdc.FaceDown) != 0
}

// setUp shows an engine that rejoins a game every board so far, so that it can count the pieces.
func (l *wakasagiLink) setUp(ctx context.Context) error {
	for i := range l.view.Game.Len() {
		l.sendWaiting(l.view.Game.PositionAt(i))
	}
	return l.announce(ctx, l.contestant)
}

func (l *wakasagiLink) announce(_ context.Context, mover *contestant) error {
	if mover.side != l.side {
		l.opponentSpent = mover.spent
	}
	if l.view.mover() != l.side && l.view.Game.Ending() == cdc.Unfinished {
		l.sendWaiting(l.view.Game.Position())
	}
	return nil
}

func (l *wakasagiLink) sendWaiting(position cdc.Position) {
	if l.isFaceDown() {
		line := wakasagi.NewLine(position)
		line.Waiting, l.waitedAt = true, time.Now()
		l.process.Send(line.String(), l.waitedAt.Add(l.patience()))
	}
}

func (l *wakasagiLink) genmove(ctx context.Context) (string, time.Duration, error) {
	position := l.view.Game.Position()
	line := wakasagi.NewLine(position)
	setting, left := l.clock()
	line.Timed = l.isFaceDown() || l.hasGameClock()
	if line.Left[line.Turn], line.Left[line.Turn.Opponent()] = left, setting; l.hasGameClock() {
		line.Left[line.Turn.Opponent()] -= l.opponentSpent
	}
	answer, err := l.exchange(ctx, line.String(), "the board", left, func(string) bool { return true })
	if err != nil {
		return "", 0, l.blameClock(err)
	}
	if l.view.Game.Len() < l.joined+2 {
		l.noteStart("")
	}
	move, err := wakasagi.ParseReply(answer.text)
	if err != nil {
		return "", 0, l.fault(Illegal, "%.80q is no move: %v; anything but moves belongs on standard error", answer.text, err)
	}
	illegal := position.CheckMove(move)
	switch unasked := answer.early || illegal != nil && l.repliesAgain(ctx, left); {
	case unasked && !l.waitedAt.IsZero():
		return "", 0, l.fault(Illegal, "it sent %.80q unasked: it must not answer a waiting line, whose times are -9999 -9999, and must answer any other only once", answer.text)
	case unasked:
		return "", 0, l.fault(Illegal, "it sent %.80q unasked: it must answer each board only once", answer.text)
	case illegal != nil:
		return "", 0, l.fault(Illegal, "it answered %q with %.80q, which is illegal: in a record's squares that is %v, and %v", line, answer.text, move, illegal)
	}
	return move.String(), answer.elapsed, nil
}

// repliesAgain reports whether an illegal reply was really one to a waiting line: then the answer to the
// engine's own line follows, after about as much thought.
func (l *wakasagiLink) repliesAgain(ctx context.Context, limit time.Duration) bool {
	if l.waitedAt.IsZero() {
		return false
	}
	_, err := l.process.Receive(ctx, time.Now().Add(min(limit, exitGrace+2*time.Since(l.waitedAt))))
	return err == nil
}

// close needs no farewell: an engine ends with its input.
func (l *wakasagiLink) close() process.Exit {
	l.process.NoteMemory()
	if l.unresponsive {
		return l.process.Stop(0)
	}
	return l.process.Stop(exitGrace)
}
