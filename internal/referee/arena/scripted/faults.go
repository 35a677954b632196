package scripted

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// forever outlasts any test, yet ends an engine that a failed test left behind.
const forever = 2 * time.Minute

func (e *engine) delay() time.Duration { return must(time.ParseDuration(e.flags["delay"])) }

// due reports whether a fault is the one asked for, and this is its ply.
func (e *engine) due(fault string) bool {
	if e.flags["fault"] != fault || strconv.Itoa(e.plies) != cmp.Or(e.flags["at"], "1") {
		return false
	}
	if path := e.flags["once"]; path != "" {
		file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o666)
		return err == nil && file.Close() == nil
	}
	return true
}

func (e *engine) atStart() {
	switch e.flags["fault"] {
	case "no-start":
		fmt.Fprintln(os.Stderr, "cannot load the tables")
		os.Exit(2)
	case "byte-order-mark":
		fmt.Print("\uFEFF")
	case "no-book":
		must(os.Stat("book"))
	case "slow-start":
		time.Sleep(e.delay())
	case "spawn":
		// The child shares our pipes, and ignores the end of its input.
		child := exec.Command(must(os.Executable()), marker, "--fault", "slow-start", "--delay", forever.String())
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		must(0, child.Start())
		e.trace(fmt.Sprint("pids ", os.Getpid(), " ", child.Process.Pid))
	}
}

// before misbehaves ahead of a command, and reports whether it has answered it.
func (e *engine) before(id, name string) bool {
	if name == "genmove" || name == "go" {
		e.plies++
		return e.beforeMove()
	}
	if name == e.flags["refuse"] {
		fmt.Printf("?%s not today\n", id)
		return true
	}
	return false
}

func (e *engine) beforeMove() bool {
	switch {
	case e.due("crash"):
		fmt.Fprintln(os.Stderr, "out of nodes")
		os.Exit(3)
	case e.due("late-crash"):
		time.Sleep(e.delay())
		os.Exit(3)
	case e.due("hang"), e.due("spawn"):
		time.Sleep(forever)
	case e.due("late"), e.flags["fault"] == "always-late":
		time.Sleep(e.delay())
	case e.due("illegal"):
		fmt.Println("=12 a1 d8")
		return true
	case e.due("no-newline"):
		fmt.Print("thinking...")
	case e.due("resign"):
		fmt.Println("=12 a0 a0")
		return true
	case e.due("panic"):
		panic("the tree is full")
	case e.due("garbage"):
		fmt.Println("=12 \x1b[31mresign")
		return true
	case e.due("noise"):
		// Far more than a pipe holds, and much of it made to look like a reply.
		fmt.Fprint(os.Stderr, strings.Repeat("=12 a1 d8\n", 20_000), strings.Repeat("x", 1<<20), "\n")
		fmt.Print(strings.Repeat("<8> K G M R\n= 12 a1 d8\n=\n", 5_000), strings.Repeat("=12 ", 1<<16)[1:], "\n=1 stale\n")
	}
	return false
}

func (e *engine) atEnd() {
	if e.flags["fault"] == "linger" {
		time.Sleep(forever)
	}
}
