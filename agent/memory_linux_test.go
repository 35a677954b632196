package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"darkchess/internal/base/bintest"
	"darkchess/internal/chess/deal"
)

// The test's own binary reserves more than the agent does, so these tests run the real agent.
func TestMemory(t *testing.T) {
	agent := bintest.Program(t, "agent")
	t.Run("it takes what the system grants", func(t *testing.T) { playsUnderALimit(t, agent) })
	t.Run("a short search maps little of the tree", func(t *testing.T) { startsSmall(t, agent) })
	t.Run("it does not grow from game to game", func(t *testing.T) { staysLevel(t, agent) })
}

func firstPly(seed uint64) string {
	squares := strings.Split(deal.Random(seed).String()[:32], "")
	return "18 init_board " + strings.Join(squares, " ") + " 1 2 2 2 2 2 5 1 2 2 2 2 2 5\n12 genmove red\n"
}

func playsUnderALimit(t *testing.T, agent string) {
	for _, flags := range []string{"", "--memory 65536", "--search negascout --hash-kb 2000000"} {
		command := exec.Command("sh", "-c", `ulimit -v 1500000 && exec "$0" --playouts 500 `+flags, agent)
		command.Stdin = strings.NewReader(firstPly(1))
		out, err := command.CombinedOutput()
		if err != nil || !regexp.MustCompile(`=12 [a-d]\d [a-d]\d`).Match(out) || !bytes.Contains(out, []byte("does not grant")) {
			t.Errorf("%q: %v: %.300s", flags, err, out)
		}
	}
}

// Where the tree lies in the heap differs from start to start.
func startsSmall(t *testing.T, agent string) {
	for range 20 {
		residentAfter, stop := watch(t, agent, "--preset", "classic", "--playouts", "8")
		megabytes := residentAfter(1) * os.Getpagesize() >> 20
		if stop(); megabytes == 0 || megabytes > 100 {
			t.Fatalf("it took %d MB", megabytes)
		}
	}
}

func staysLevel(t *testing.T, agent string) {
	residentAfter, stop := watch(t, agent, "--playouts", "50")
	defer stop()
	if early, late := residentAfter(100), residentAfter(900); early == 0 || late > early*12/10 {
		t.Errorf("%d pages after 100 games, and %d after 1,000", early, late)
	}
}

// watch starts the agent. residentAfter has it begin some more games, and returns its pages in memory.
func watch(t *testing.T, agent string, args ...string) (residentAfter func(games uint64) int, stop func()) {
	command := exec.Command(agent, args...)
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	replies := bufio.NewScanner(out)
	return func(games uint64) int {
		for seed := range games {
			fmt.Fprint(in, "7 reset_board\n", firstPly(seed))
			for replies.Scan() && !strings.HasPrefix(replies.Text(), "=12") { //nolint:revive // only the last reply matters
			}
		}
		statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", command.Process.Pid))
		pages, _ := strconv.Atoi(strings.Fields(string(statm))[1])
		return pages
	}, func() { _, _ = in.Close(), command.Wait() }
}
