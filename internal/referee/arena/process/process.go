// Package process runs an engine and exchanges lines of text with it. It knows
// no game and no protocol. Nothing that it starts outlives it, even if it is killed.
package process

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// The reasons why [Process.Receive] has no line.
var (
	ErrDeadline = errors.New("the deadline passed")
	ErrClosed   = errors.New("the process closed its output")
)

// maxLine is where an overlong line is cut.
const maxLine = 4096

// Line is a line of standard output, and the moment when it was read.
type Line struct {
	Text string
	At   time.Time
}

// Exit is how a process ended and what it spent. What the system does not
// report is zero.
type Exit struct {
	Status string
	CPU    time.Duration
	// PeakMemory is the most resident memory, in bytes.
	PeakMemory int64
}

// Process is a running program. One goroutine at a time may use it.
type Process struct {
	cmd                   *exec.Cmd
	stdin, stdout, stderr *os.File
	lines                 chan Line
	stopping, exited      chan struct{}
	readers               sync.WaitGroup
	output                tail
	exit                  Exit
}

// Start runs a program, without a shell, in a folder or else in ours. Lines of standard output for which
// wanted is true go to [Process.Receive], and each line of standard error goes
// to log. Both run on goroutines of their own until [Process.Stop] returns,
// and must not keep the line.
func Start(words []string, folder string, wanted func(line []byte) bool, log func(line []byte)) (*Process, error) {
	p := &Process{
		cmd:      exec.Command(words[0], words[1:]...),
		lines:    make(chan Line, 1),
		stopping: make(chan struct{}),
		exited:   make(chan struct{}),
	}
	p.cmd.Dir = folder
	killGroup, err := p.launch()
	if err != nil {
		p.closePipes()
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // the outcome is in ProcessState
		killGroup()      // its children would hold the pipes open
		close(p.exited)
	}()
	p.readers.Go(func() { eachLine(p.stderr, log) })
	p.readers.Go(func() {
		defer close(p.lines)
		eachLine(io.TeeReader(p.stdout, &p.output), func(line []byte) {
			if wanted(line) {
				select {
				case p.lines <- Line{string(line), time.Now()}:
				case <-p.stopping:
				}
			}
		})
	})
	return p, nil
}

// launch makes its own pipes, since Wait would close exec's before they are read out.
func (p *Process) launch() (killGroup func(), err error) {
	var in, out, log *os.File
	defer func() { closeAll(in, out, log) }()
	if in, p.stdin, err = os.Pipe(); err != nil {
		return nil, err
	}
	if p.stdout, out, err = os.Pipe(); err != nil {
		return nil, err
	}
	if p.stderr, log, err = os.Pipe(); err != nil {
		return nil, err
	}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = in, out, log
	return startInGroup(p.cmd)
}

func (p *Process) closePipes() { closeAll(p.stdin, p.stdout, p.stderr) }

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // a pipe has nothing to flush, and a nil one is harmless
	}
}

// eachLine hands on a line as soon as it ends in LF, CRLF or CR, or reaches [maxLine].
func eachLine(f io.Reader, use func(line []byte)) {
	reader, line, afterCR := bufio.NewReader(f), make([]byte, 0, maxLine), false
	for {
		b, err := reader.ReadByte()
		switch {
		case err != nil:
			if len(line) > 0 && len(line) < maxLine {
				use(bytes.TrimSpace(line))
			}
			return
		case b == '\n' && afterCR:
		case b == '\n' || b == '\r':
			if len(line) < maxLine {
				use(bytes.TrimSpace(line))
			}
			line = line[:0]
		case len(line) < maxLine:
			if line = append(line, b); len(line) == maxLine {
				use(bytes.TrimSpace(line))
			}
		}
		afterCR = b == '\r'
	}
}

// Send writes a line to standard input. If that fails, the process is dead or
// deaf, and the next [Process.Receive] tells which.
func (p *Process) Send(line string, deadline time.Time) {
	_ = p.stdin.SetWriteDeadline(deadline)
	_, _ = p.stdin.WriteString(line + "\n")
}

// Receive returns the next wanted line, if it was read by the deadline.
func (p *Process) Receive(ctx context.Context, deadline time.Time) (Line, error) {
	timer := time.NewTimer(time.Until(deadline))
	defer timer.Stop()
	for {
		select {
		case line, open := <-p.lines:
			if !open {
				return Line{}, ErrClosed
			}
			if line.At.After(deadline) {
				return Line{}, ErrDeadline
			}
			return line, nil
		case <-timer.C:
			// A line that is waiting is judged by its own time, however late we look.
			if len(p.lines) == 0 {
				return Line{}, ErrDeadline
			}
		case <-ctx.Done():
			return Line{}, ctx.Err()
		}
	}
}

// Exited is closed once the process has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Stop closes the process's input, gives it some time to exit, and then kills
// it and its children. Further calls return the same result.
func (p *Process) Stop(grace time.Duration) Exit {
	select {
	case <-p.stopping:
		return p.exit
	default:
		close(p.stopping)
	}
	closeAll(p.stdin)
	kill := time.AfterFunc(grace, func() { _ = p.cmd.Process.Kill() })
	<-p.exited
	kill.Stop()

	// The pipes are at their end by now, unless a child has left the group.
	abandon := time.AfterFunc(2*time.Second, p.closePipes)
	p.readers.Wait()
	abandon.Stop()
	p.closePipes()

	if state := p.cmd.ProcessState; state != nil {
		p.exit.Status = state.String()
		p.exit.CPU = state.UserTime() + state.SystemTime()
		p.exit.PeakMemory = max(p.exit.PeakMemory, peakMemoryAtExit(state))
	}
	return p.exit
}
