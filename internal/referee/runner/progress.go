package runner

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// lineInterval is the least time between lines of progress in a log file.
const lineInterval = 15 * time.Second

// progress shows a bar on a terminal, and elsewhere a plain line now and then.
type progress struct {
	// mutex guards out and bar, since a notice may come from any goroutine.
	mutex    sync.Mutex
	out      io.Writer
	terminal bool
	bar      *progressbar.ProgressBar
	status   string
	// visited includes games from the journal; played does not, so it gives the pace.
	total, visited, played int
	started, lastLine      time.Time
}

func newProgress(out io.Writer) *progress {
	if out == nil {
		out = io.Discard
	}
	file, isFile := out.(*os.File)
	return &progress{out: out, terminal: isFile && term.IsTerminal(int(file.Fd()))}
}

func (p *progress) begin(games int) { p.total = max(p.total, p.visited+games) }

func (p *progress) show(done int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.started.IsZero() {
		p.started, p.lastLine = time.Now(), time.Now()
	}
	text := fmt.Sprintf("%d/%d games", done, p.total)
	if p.played > 0 && done < p.total {
		pace := time.Since(p.started) / time.Duration(p.played)
		text += fmt.Sprintf(", about %v left", roughly(pace*time.Duration(p.total-done)))
	}
	if p.status != "" {
		text += ", " + p.status
	}
	if !p.terminal {
		if time.Since(p.lastLine) >= lineInterval {
			p.lastLine = time.Now()
			fmt.Fprintln(p.out, text)
		}
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(p.total, progressbar.OptionSetWriter(p.out), progressbar.OptionSetWidth(20),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionClearOnFinish())
	}
	p.bar.ChangeMax(p.total)
	p.bar.Describe(text)
	_ = p.bar.Set(done)
}

// clear takes the bar off the screen, so that others can print.
func (p *progress) clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

func (p *progress) notice(format string, args ...any) {
	p.clear()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	fmt.Fprintf(p.out, format+"\n", args...)
}

// roughly drops the precision that a guess does not have.
func roughly(d time.Duration) time.Duration {
	switch {
	case d >= 10*time.Minute:
		return d.Round(time.Minute)
	case d >= time.Minute:
		return d.Round(10 * time.Second)
	}
	return max(time.Second, d.Round(time.Second))
}
