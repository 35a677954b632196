package arena

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"darkchess/internal/protocol/gomocup"
	"darkchess/internal/referee/arena/process"
)

// gomocupLink speaks the protocol of Gomoku engines. Its replies carry no id.
type gomocupLink struct {
	*client
	state *sideState
	// told is set once the engine knows the board.
	told bool
}

const gomokuSize = 15

// settling follows each move, on nobody's clock. An engine that searches on another
// thread, as Rapfi does, drops the commands that come before that thread has ended.
const settling = 5 * time.Millisecond

var (
	gomocupRemark = regexp.MustCompile(`(?i)^(MESSAGE|DEBUG|$)`)
	gomocupFault  = regexp.MustCompile(`(?i)^(ERROR|UNKNOWN)`)
	gomocupOffer  = regexp.MustCompile(`(?i)^SUGGEST\s+(.*)`)
	// plainReply is what an engine of the other protocol makes of a command, unlike a banner's row of = signs.
	plainReply   = regexp.MustCompile(`^[=?]\s*(\d+|ABOUT|START)\b|^\?`)
	gomocupAbout = regexp.MustCompile(`\b(name|version)="([^"]*)"`)
)

func isGomocupReply(line []byte) bool { return !gomocupRemark.Match(line) }

func (l *gomocupLink) request(ctx context.Context, command string, wait time.Duration) (reply, error) {
	name := strings.Fields(command)[0]
	answer, err := l.exchange(ctx, command, name, wait, func(line string) bool {
		// This passes over a banner, and any further lines about the engine.
		return name != "START" || strings.EqualFold(line, "OK") || gomocupFault.MatchString(line) || plainReply.MatchString(line)
	})
	if err == nil && (name == "ABOUT" || name == "START") && plainReply.MatchString(answer.text) {
		return reply{}, fmt.Errorf("it answered %s with %.80q, so it is no Gomocup engine, as a word that begins with %s would make it: write %s before its command",
			name, answer.text, brainPrefix, plainPrefix)
	}
	if err == nil && gomocupFault.MatchString(answer.text) {
		err = l.fault(Refusal, "it answered %s with %.200q", name, answer.text)
	}
	return answer, err
}

func (l *gomocupLink) greet(ctx context.Context) (name, version string, err error) {
	text, err := optional(l.request(ctx, "ABOUT", l.limits.startup()))
	fields := map[string]string{}
	for _, field := range gomocupAbout.FindAllStringSubmatch(text, -1) {
		fields[field[1]] = field[2]
	}
	l.noteStart(fields["version"])
	return fields["name"], fields["version"], notForfeit(err)
}

func (l *gomocupLink) start(ctx context.Context) error {
	_, err := l.request(ctx, fmt.Sprint("START ", gomokuSize), l.limits.startup())
	l.noteStart("")
	return notForfeit(err)
}

func (l *gomocupLink) inform(key string, value int64) {
	l.process.Send(fmt.Sprint("INFO ", key, " ", value), time.Now().Add(l.patience()))
}

func (l *gomocupLink) setUp(context.Context) error {
	setting, _ := l.clock()
	l.inform("rule", 0)
	l.inform("timeout_turn", setting.Milliseconds())
	if !l.hasGameClock() {
		setting = 0 // for no limit
	}
	l.inform("timeout_match", setting.Milliseconds())
	return nil
}

// The command that asks for a move also tells the last one.
func (*gomocupLink) announce(context.Context, *contestant) error { return nil }

func (l *gomocupLink) genmove(ctx context.Context) (string, time.Duration, error) {
	left := int64(1<<31 - 1) // the protocol's word for no limit
	if _, clock := l.clock(); l.hasGameClock() {
		left = clock.Milliseconds()
	}
	l.inform("time_left", left)
	answer, err := l.withWarnings(func(wait time.Duration) (reply, error) { return l.requestMove(ctx, wait) })
	if err != nil {
		return "", 0, err
	}
	l.told = true
	time.Sleep(settling)
	x, y, err := gomocup.ParseXY(answer.text, gomokuSize)
	if err != nil {
		return "", 0, l.fault(Illegal, "%v", err)
	}
	return fmt.Sprintf("%c%d", 'a'+x, y+1), answer.elapsed, nil
}

// requestMove lets an engine that only suggests a move play it.
func (l *gomocupLink) requestMove(ctx context.Context, wait time.Duration) (reply, error) {
	first, err := l.request(ctx, l.prompt(), wait)
	offer := gomocupOffer.FindStringSubmatch(first.text)
	if err != nil || offer == nil {
		return first, err
	}
	second, err := l.request(ctx, "PLAY "+offer[1], wait-first.elapsed)
	second.elapsed += first.elapsed
	return second, err
}

func (l *gomocupLink) prompt() string {
	played := strings.Fields(l.state.String())
	switch {
	case len(played) == 0:
		return "BEGIN"
	case l.told:
		return "TURN " + gomocupXY(played[len(played)-1])
	}
	text := "BOARD\n"
	for i, square := range played {
		text += fmt.Sprintf("%s,%d\n", gomocupXY(square), 1+(len(played)-i)%2)
	}
	return text + "DONE"
}

// gomocupXY turns a played square, such as h8, into 7,7.
func gomocupXY(square string) string {
	row, _ := strconv.Atoi(square[1:])
	return fmt.Sprintf("%d,%d", square[0]-'a', row-1)
}

func (l *gomocupLink) close() process.Exit { return l.leave("END") }
