package arena

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol/platform"
	"darkchess/internal/referee/arena/process"
)

// socketLink is the 2016 platform's socket mode, on loopback.
type socketLink struct {
	workFolder
	view       *chessView
	engine     *process.Process // nil if it did not start
	connection net.Conn         // nil if it did not connect
	// prompted is when the last message went out. Nothing asks for a move: an
	// engine starts to think when it hears that its turn has come.
	prompted time.Time
	sent     string // that message
}

func openSocket(ctx context.Context, c *contestant, view *chessView) (link, error) {
	folder, err := newWorkFolder(c)
	if err != nil {
		return nil, err
	}
	l := &socketLink{workFolder: folder, view: view}
	return l, l.accept(ctx)
}

func (l *socketLink) accept(ctx context.Context) error {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	defer listener.Close() //nolint:errcheck // it has served its purpose
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	if l.engine, err = l.run(host, port); err != nil {
		return err
	}
	const platformWaits = 300 * time.Second
	wait := min(l.limits.startup(), platformWaits)
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	defer l.watchWait(ctx, "by connecting", wait, func() string { return "; its last two arguments are the address and the port" })()
	go func() {
		select {
		case <-l.engine.Exited():
		case <-waiting.Done():
		}
		_ = listener.Close()
	}()
	if l.connection, err = listener.Accept(); err == nil {
		l.running = l.engine.Running()
		return nil
	}
	if waiting.Err() != nil {
		return fmt.Errorf("it did not connect within %v", wait)
	}
	return fmt.Errorf("it ended (%s) before it connected%s", l.engine.Stop(exitGrace).Status, l.log.lastWords())
}

// send leaves a failure for the next receive to find.
func (l *socketLink) send(text string) {
	l.prompted, l.sent = time.Now(), text
	_ = l.connection.SetWriteDeadline(l.prompted.Add(l.patience()))
	_ = platform.WriteFrame(l.connection, text)
}

// receive returns the next wanted message. Like the platform, it ignores any other.
func (l *socketLink) receive(ctx context.Context, what string, wanted func(text string) bool, wait time.Duration) (string, error) {
	_ = l.connection.SetReadDeadline(l.prompted.Add(wait))
	defer context.AfterFunc(ctx, func() { _ = l.connection.Close() })()
	var ignored atomic.Value
	sent := l.sent
	details := func() string {
		if text := ignored.Load(); text != nil {
			return fmt.Sprintf("; it was sent %.160q, and %.160q was ignored", sent, text)
		}
		return fmt.Sprintf("; it was sent %.160q, and no whole frame came back", sent)
	}
	defer l.watchWait(ctx, "with its "+what, wait, details)()
	for {
		text, err := platform.ReadFrame(l.connection)
		switch {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case errors.Is(err, os.ErrDeadlineExceeded):
			return "", l.fault(Hang, "no %s within %v%s", what, wait, details())
		case platform.IsClosed(err):
			return "", l.fault(Crash, "it left (%s) before its %s%s%s", l.engine.Stop(exitGrace).Status, what, l.log.lastWords(), details())
		case err != nil:
			return "", l.fault(Illegal, "%v", err)
		case wanted(text):
			return text, nil
		}
		ignored.Store(text)
	}
}

func (l *socketLink) exchange(ctx context.Context, message, reply string) error {
	l.send(message)
	_, err := l.receive(ctx, "reply "+reply, func(text string) bool { return strings.HasPrefix(text, reply) }, l.limits.startup())
	return err
}

func (l *socketLink) setUp(ctx context.Context) error {
	_, left := l.clock()
	if err := l.exchange(ctx, platform.StartMessage(l.view.Game, left), platform.StartWord); err != nil {
		return err
	}
	err := l.exchange(ctx, platform.TurnMessage(l.side == l.view.mover(), l.view.colorOf(l.side)), platform.TurnWord)
	l.prompted = time.Now()
	return err
}

func (l *socketLink) genmove(ctx context.Context) (string, time.Duration, error) {
	_, left := l.clock()
	text, err := l.receive(ctx, "move", platform.IsMove, left)
	if err != nil {
		return "", 0, l.blameClock(err)
	}
	move, _, err := platform.ParseMove(text)
	if err != nil {
		return "", 0, l.fault(Illegal, "%.80q is no move: %v", text, err)
	}
	return move.String(), time.Since(l.prompted), nil
}

// announce keeps a game's last ply back, as the platform does: an engine would start to think.
func (l *socketLink) announce(context.Context, *contestant) error {
	if _, left := l.clock(); l.view.Game.Ending() == cdc.Unfinished {
		l.send(platform.PlyMessage(l.view.Game.Ply(l.view.Game.Len()-1), left))
	}
	return nil
}

// close kills the engine, as the platform does: the course's do not stop by themselves.
func (l *socketLink) close() (exit process.Exit) {
	if l.engine != nil {
		l.engine.NoteMemory()
		exit = l.engine.Stop(0)
	}
	if l.connection != nil {
		_ = l.connection.Close()
	}
	l.remove()
	return exit
}
