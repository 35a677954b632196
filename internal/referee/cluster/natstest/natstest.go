// Package natstest runs the makers' nats-server for tests, as a process on loopback.
package natstest

import (
	"bufio"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// program builds the version that go.mod names, or finds it in the build cache.
var program = sync.OnceValues(func() (string, error) {
	build := exec.Command("go", "tool", "-n", "nats-server")
	build.Env = append(build.Environ(), "CGO_ENABLED=0") // or the race detector's tests would compile it again
	path, err := build.Output()
	return strings.TrimSpace(string(path)), err
})

// Server is a server that keeps its port and its storage over restarts.
type Server struct {
	Storage string

	t       testing.TB
	args    []string
	port    string
	process *exec.Cmd
}

// Start starts a server with JetStream and any further flags, until the test ends.
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	storage := t.TempDir()
	s := &Server{Storage: storage, t: t, args: append([]string{"-js", "-sd", storage}, args...), port: "-1"}
	t.Cleanup(s.Kill)
	s.Restart()
	return s
}

// URL returns the server's address.
func (s *Server) URL() string { return "nats://127.0.0.1:" + s.port }

// Kill ends the server without warning.
func (s *Server) Kill() {
	if s.process != nil {
		_ = s.process.Process.Kill()
		_ = s.process.Wait()
		s.process = nil
	}
}

var listening = regexp.MustCompile(`Listening for client connections on 127\.0\.0\.1:(\d+)`)

// Restart kills the server if it runs, and returns when a new one is ready.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	path, err := program()
	if err != nil {
		s.t.Fatal("building nats-server:", err)
	}
	process := exec.Command(path, append([]string{"-a", "127.0.0.1", "-p", s.port}, s.args...)...)
	log, err := process.StderrPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		s.t.Fatal(err)
	}
	s.process = process
	var said []string
	for lines := bufio.NewScanner(log); lines.Scan(); said = append(said, lines.Text()) {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			s.port = match[1]
		}
		if strings.Contains(lines.Text(), "Server is ready") {
			go io.Copy(io.Discard, log) //nolint:errcheck // it ends with the server
			return
		}
	}
	s.t.Fatalf("nats-server did not start:\n%s", strings.Join(said, "\n"))
}
