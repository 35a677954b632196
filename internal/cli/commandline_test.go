package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestARecordedCommandKeepsTheGamesAndDropsTheMachine(t *testing.T) {
	boards := filepath.Join(t.TempDir(), "my home", "my boards")
	if err := os.MkdirAll(boards, 0o777); err != nil {
		t.Fatal(err)
	}
	command, _, _ := NewRoot().Find([]string{"match"})
	err := command.ParseFlags([]string{
		"--a", "/home/me/bin/agent --weights=../nets/w.bin", "--b", "./exec.hw2", "--boards", boards, "--boards", "more/1.txt",
		"--contested", "--adjudicate=false", "--games", "90", "--out", "run", "--workers", "2", "--nats", "nats://me:secret@server",
	})
	if err != nil {
		t.Fatal(err)
	}
	const want = "experiments match --agent '.../agent --weights=.../w.bin' --opponent ./exec.hw2 --boards '.../my boards' --boards more/1.txt " +
		"--contested --adjudicate=false --games 4 .../2.txt"
	if got := commandLine(command, []string{`C:\Users\me\2.txt`}, [2]string{"games", "4"}); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
