package arena

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// searchLog keeps what matters of an engine's standard error: its reports,
//
//	move b2-b3 value +0.123 playouts 12345 pv b2-b3 c4-c5
//
// and its last line, to explain a crash.
//
// Two pipes give no order between a report and its reply. So reports are
// matched to plies only after the engine has ended, by sequence and by move.
type searchLog struct {
	reports []string
	last    []byte
}

// maxReports is more than one side's plies in any game, and bounds the memory
// that a talkative engine can take.
const maxReports = 4096

func (l *searchLog) add(line []byte) {
	line = bytes.TrimPrefix(line, []byte("DEBUG ")) // as Gomocup demands of a log
	if bytes.HasPrefix(line, []byte("move ")) && len(l.reports) < maxReports {
		l.reports = append(l.reports, string(line))
	} else if len(line) > 0 {
		l.last = append(l.last[:0], line...)
	}
}

func (l *searchLog) lastWords() string {
	if len(l.last) == 0 {
		return ""
	}
	return fmt.Sprintf("; its last message was %.300q", l.last)
}

// annotate gives the engine's next ply its report, if the next one is about it.
func (l *searchLog) annotate(ply *Ply, move string) {
	if len(l.reports) == 0 {
		return
	}
	words := strings.Fields(l.reports[0])
	if len(words) < 2 || words[1] != move {
		return
	}
	l.reports = l.reports[1:]
	ply.Figures = map[string]float64{}
	for words = words[2:]; len(words) >= 2; words = words[2:] {
		if words[0] == "pv" {
			ply.PV = strings.Join(words[1:], " ")
			return
		}
		// JSON has no NaN or infinity.
		if x, err := strconv.ParseFloat(words[1], 64); err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
			ply.Figures[words[0]] = x
		}
	}
}
