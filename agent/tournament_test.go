package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/base/bintest"
	"darkchess/internal/chess/material"
)

// copyAgent returns the agent in a folder of its own, for the files beside it.
func copyAgent(t *testing.T) string {
	t.Helper()
	agent := filepath.Join(t.TempDir(), "agent.exe")
	if out, err := exec.Command("cp", bintest.Program(t, "agent"), agent).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return agent
}

// besideSettings writes the agent's settings file, and returns a command that starts it in another folder.
func besideSettings(t *testing.T, agent, settings string, args ...string) *exec.Cmd {
	t.Helper()
	if err := os.WriteFile(filepath.Join(filepath.Dir(agent), "agent.toml"), []byte(settings), 0o666); err != nil {
		t.Fatal(err)
	}
	return exec.Command(agent, args...)
}

func TestBesideASettingsFile(t *testing.T) {
	agent := copyAgent(t)
	t.Run("it wins a long ending under olympiad, and knows it for a draw under hw2", func(t *testing.T) { playsTheLongEnding(t, agent) })
	t.Run("flags come last, and a bad file is explained", func(t *testing.T) { readsSettings(t, agent) })
	t.Run("a link to the agent may have its own", func(t *testing.T) { readsSettingsBesideALink(t, agent) })
	t.Run("tables lie beside a link too", func(t *testing.T) { readsTablesBesideALink(t, agent) })
	t.Run("classic ignores a server's draw rules, as it always did", func(t *testing.T) {
		logAfter := func(settings, commands string) string {
			var log strings.Builder
			command := besideSettings(t, agent, "preset = 'classic'\nplayouts = 500\n"+settings)
			board := "18 init_board " + strings.Join(strings.Split(longEnding+"11000000010001", ""), " ")
			command.Stdin, command.Stderr = strings.NewReader(commands+board+"\n12 genmove red\n"), &log
			if err := command.Run(); err != nil {
				t.Fatal(err, &log)
			}
			return log.String()
		}
		const short = "9 num_moves_to_draw 2\n"
		if plain := logAfter("", ""); logAfter("", short) != plain || logAfter("server-rules = 'on'", short) == plain {
			t.Error("only --server-rules should let the command change its play:", plain)
		}
	})
}

func readsSettings(t *testing.T, agent string) {
	for _, c := range []struct {
		settings, args, want string
		status               int
	}{
		{"\ufeffsearch = 'negascout' # mine\r\nplayouts = 50\r\n", "", " depth ", 0},
		{"search = 'negascout'\ntime = '1h'", "--search mcts --playouts 50", " iterations ", 0},
		{"playouts = 50", "", "+settings\n", 0},
		{"what", "--help", "Usage", 0},
		{"\nrules = olympiad", "", "agent.toml:2: toml:", 2},
		{"rule = 'hw2'", "", `agent.toml:1: unknown key "rule": did you mean "rules"?`, 2},
		{"version = 1", "", `agent.toml:1: unknown key "version"`, 2},
		{"rules = 'olympics'", "", `agent.toml:1: rules cannot be "olympics"`, 2},
		{"time = 5", "", `agent.toml:1: time cannot be "5": want a positive time with its unit`, 2},
		{"c = 11", "", `c cannot be "11": want a number from 0 to 10 (see --help and `, 2},
		{"c = [1, 2]", "", "agent.toml:1: c takes one value", 2},
		{"[agent]\nc = 1", "", "agent.toml:2: c is in the table [agent]", 2},
		{"weights = 'mine.bin'", "", string(filepath.Separator) + "mine.bin", 2},
		{"format = 2", "", `agent.toml:1: the file has format "2"`, 2},
	} {
		command := besideSettings(t, agent, c.settings, strings.Fields(c.args)...)
		command.Stdin = strings.NewReader("2 version\n12 genmove unknown\n")
		if out, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != c.status || !strings.Contains(string(out), c.want) {
			t.Errorf("%q: %v, want status %d and %q in:\n%s", c.settings, command.ProcessState, c.status, c.want, out)
		}
	}
}

func readsSettingsBesideALink(t *testing.T, agent string) {
	besideSettings(t, agent, "playouts = 50")
	for name, file := range map[string]string{"agent": "agent.toml", "mine": "mine.toml", "renamed": "agent.toml", "bare": ""} {
		folder := t.TempDir()
		link, want := filepath.Join(folder, name), []string{" iterations "}
		if err := os.Symlink(agent, link); err != nil {
			t.Skip("no links here:", err)
		}
		if file != "" {
			want = []string{" depth ", file + "\n", "agent: ignored "}
			if err := os.WriteFile(filepath.Join(folder, file), []byte("search = 'negascout'\nplayouts = 50"), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		for _, calledAs := range []string{link, "./" + name, name} {
			command := exec.Command(link)
			command.Args[0], command.Dir, command.Env = calledAs, folder, append(os.Environ(), "PATH="+folder)
			command.Stdin = strings.NewReader("18 init_board " + strings.Join(strings.Split(longEnding+"11000000010001", ""), " ") + "\n12 genmove red\n")
			out, err := command.CombinedOutput()
			for _, text := range want {
				if err != nil || !strings.Contains(string(out), text) {
					t.Errorf("%s: %v, want %q in:\n%s", calledAs, err, text, out)
				}
			}
		}
	}
}

func readsTablesBesideALink(t *testing.T, agent string) {
	link := filepath.Join(t.TempDir(), "agent")
	if err := os.Symlink(agent, link); err != nil {
		t.Skip("no links here:", err)
	}
	if err := os.CopyFS(endgame.FolderBeside(link), os.DirFS("../internal/release/compat/testdata/0.1.0")); err != nil { // it has a table
		t.Fatal(err)
	}
	command := exec.Command(link)
	command.Stdin = strings.NewReader("2 version\n")
	if out, err := command.CombinedOutput(); err != nil || !strings.Contains(string(out), "+tables.") {
		t.Errorf("%v: %s", err, out)
	}
}

// In longEnding, red's next capture takes 67 plies against the best defence.
const longEnding = "----------m-------K--p---------G"

func playsTheLongEnding(t *testing.T, agent string) {
	tables := endgame.New("", nil)
	tables.Follow(cdc.Olympiad)
	for _, c := range []struct {
		settings, commands string
		playouts           int
		rules              cdc.Rules
		winner             cdc.Color
	}{
		{"rules = 'olympiad'", "", 100_000, cdc.Olympiad, cdc.Red},
		{"rules = 'hw2'\nsearch = 'negascout'", "9 num_moves_to_draw 180", 100_000, cdc.Olympiad, cdc.Red},
		{"rules = 'hw2'", "", 20_000, cdc.HW2, cdc.NoColor},
		{"rules = 'hw2'\nsearch = 'negascout'", "", 20_000, cdc.HW2, cdc.NoColor},
	} {
		start, _ := cdc.ParsePosition(longEnding + " r")
		game := cdc.NewGame(start, c.rules)
		log := playRed(t, besideSettings(t, agent, fmt.Sprintf("%s\npreset = 'tournament'\nplayouts = %d", c.settings, c.playouts)), c.commands, game, tables)
		var value float64
		_, firstValue, _ := strings.Cut(log, " value ")
		if _, err := fmt.Sscan(firstValue, &value); err != nil {
			t.Fatalf("%v in %q", err, log)
		}
		t.Logf("%q %s: worth %+.3f at first; %v after %d plies", c.settings, c.commands, value, game.Ending(), game.Len())
		const clearWin = 0.25
		if game.Winner() != c.winner || (value > clearWin) != (c.winner == cdc.Red) {
			t.Errorf("want a win for %v, which the first value foretells", c.winner)
		}
		if game.Len() >= 60 && material.LivingIn(game.PositionAt(60)) != material.LivingIn(start) {
			t.Error("a capture came within 60 plies")
		}
	}
}

// playRed has an engine play a game of longEnding out against the tables, and returns its log.
func playRed(t *testing.T, engine *exec.Cmd, firstCommand string, game *cdc.Game, tables *endgame.Tables) string {
	t.Helper()
	var log strings.Builder
	engine.Stderr = &log
	in, _ := engine.StdinPipe()
	out, _ := engine.StdoutPipe()
	if err := engine.Start(); err != nil {
		t.Fatal(err)
	}
	defer in.Close() //nolint:errcheck // which ends it after a failure
	replies := bufio.NewScanner(out)
	ask := func(command string) string {
		if fmt.Fprintln(in, command); !replies.Scan() || !strings.HasPrefix(replies.Text(), "=") {
			t.Fatalf("%s: got %q", command, replies.Text())
		}
		_, reply, _ := strings.Cut(replies.Text(), " ")
		return reply
	}
	ask("18 init_board " + strings.Join(strings.Split(longEnding+"11000000010001", ""), " "))
	if firstCommand != "" {
		ask(firstCommand)
	}
	for game.Ending() == cdc.Unfinished {
		var ply cdc.Ply
		if game.Position().Turn() == cdc.Red {
			ply, _ = cdc.ParsePly(strings.Replace(ask("12 genmove red"), " ", "-", 1))
		} else {
			ply = longestDefence(game.Position(), tables)
		}
		if err := game.Play(ply); err != nil {
			t.Fatal(err)
		}
		ask(fmt.Sprint("10 move ", ply.Move.From(), " ", ply.Move.To()))
	}
	ask("5 quit")
	if err := engine.Wait(); err != nil {
		t.Fatal(err)
	}
	return log.String()
}

// longestDefence takes any way out, and otherwise puts the next capture off.
func longestDefence(position cdc.Position, tables *endgame.Tables) (best cdc.Ply) {
	longest := -1
	for _, move := range position.AppendMoves(nil) {
		next := position.After(cdc.Ply{Move: move})
		if !next.CanMove() {
			return cdc.Ply{Move: move}
		}
		living, squares := material.LivingIn(next), next.Setup().Squares
		tables.Prepare(living, func() bool { return false })
		verdict, _ := tables.Probe(living, &squares, ^next.Bitboard(cdc.Empty), next.Turn())
		if !verdict.Wins() {
			return cdc.Ply{Move: move}
		}
		if verdict.Distance() > longest {
			best, longest = cdc.Ply{Move: move}, verdict.Distance()
		}
	}
	return best
}
