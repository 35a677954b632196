package arena

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// searchLog keeps what matters of an engine's standard error: its reports,
//
//	move b2-b3 value +0.123 playouts 12345 visits b2-b3:120,a1-a2:30 pv b2-b3 c4-c5
//
// and the lines that would explain a crash.
//
// Two pipes give no order between a report and its reply. So reports are
// matched to plies only after the engine has ended, by sequence and by move.
type searchLog struct {
	reports []string
	last    []byte
	// trace is the first two lines of a stack trace, whose last line is only a place in the source.
	trace []string

	// live, unless nil, also gets each report, for a referee that needs it during the game.
	live chan string
	// missed counts the plies in a row that have had no report.
	missed int
}

// maxReports is more than one side's plies in any game, and bounds the memory
// that a talkative engine can take.
const maxReports = 4096

// traceStart knows the traces that begin with their cause: those of Go, Java, .NET and Rust.
var traceStart = regexp.MustCompile(`^(panic: |fatal error: |runtime/cgo: |SIG[A-Z]+: |Exception in thread |Unhandled [eE]xception|thread '.*panicked at )`)

func (l *searchLog) add(line []byte) {
	line = bytes.TrimPrefix(line, []byte("DEBUG ")) // a Gomocup engine may log nothing else
	switch {
	case bytes.HasPrefix(line, []byte("move ")) && len(l.reports) < maxReports:
		l.reports, l.trace = append(l.reports, string(line)), nil // it has survived any trace
		if l.live != nil {
			l.live <- string(line)
		}
	case len(l.trace) == 1, len(l.trace) == 0 && traceStart.Match(line):
		l.trace = append(l.trace, string(line))
	case len(line) > 0:
		l.last = append(l.last[:0], line...)
	}
}

func (l *searchLog) lastWords() string {
	switch {
	case len(l.trace) > 0:
		return fmt.Sprintf("; its trace began %.300q", strings.TrimSpace(strings.Join(l.trace, "\n")))
	case len(l.last) > 0:
		return fmt.Sprintf("; its last message was %.300q", l.last)
	}
	return ""
}

// annotate gives the engine's next ply its report, if the next one is about it.
func (l *searchLog) annotate(ply *Ply, move string) {
	if len(l.reports) > 0 && parseReport(l.reports[0], move, ply) {
		l.reports = l.reports[1:]
	}
}

// awaitValue returns the value that the engine gives the move that it has just played, if any.
// It waits for it, so that a game does not depend on which pipe was read first.
func (l *searchLog) awaitValue(move string) (value float64, given bool) {
	// An engine that has twice given none is not waited for again.
	const patience, mostMissed = time.Second, 2
	for deadline := time.After(patience); l.missed < mostMissed || len(l.live) > 0; {
		var ply Ply
		select {
		case report := <-l.live:
			if parseReport(report, move, &ply) {
				l.missed = 0
				value, given = ply.Figures["value"]
				return value, given
			}
		case <-deadline:
			l.missed++
			return 0, false
		}
	}
	return 0, false
}

// afterCount finds the commas between visit counts, unlike any in the name of a move.
var afterCount = regexp.MustCompile(`(:\d+),`)

// parseReport fills in a ply from a report, unless that is about another move.
func parseReport(report, move string, ply *Ply) bool {
	words := strings.Fields(report)
	if len(words) < 2 || words[1] != move {
		return false
	}
	ply.Figures = map[string]float64{}
	for words = words[2:]; len(words) >= 2; words = words[2:] {
		if words[0] == "pv" {
			ply.PV = strings.Join(words[1:], " ")
			break
		}
		if words[0] == "visits" && strings.Contains(words[1], ":") {
			ply.Visits = afterCount.ReplaceAllString(words[1], "$1 ")
		}
		// JSON has no NaN or infinity.
		if x, err := strconv.ParseFloat(words[1], 64); err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
			ply.Figures[words[0]] = x
		}
	}
	return true
}
