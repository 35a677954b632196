package mgtp_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/player"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
)

func TestTranscriptsOf2021(t *testing.T) {
	root := os.Getenv("DARKCHESS_DATA")
	if root == "" {
		t.Skip("DARKCHESS_DATA is unset, so the course's transcripts are not at hand")
	}
	paths, err := filepath.Glob(filepath.Join(root, "transcripts-2021", "*.txt"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no transcripts in %s (%v)", root, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			transcript, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			checkTranscript(t, regexp.MustCompile(`(?m)^\d.*$`).FindAllString(string(transcript), -1))
		})
	}
}

// checkTranscript referees the agent's replies with a game of its own.
func checkTranscript(t *testing.T, commands []string) {
	output, seen := serveWith(t, newAgent(t), strings.Join(commands, "\n"))
	replies := strings.Split(strings.TrimSuffix(output, "\n"), "\n")
	if len(replies) != len(commands) {
		t.Fatalf("%d replies to %d commands", len(replies), len(commands))
	}
	game, pliesAtLastGenMove := cdc.NewGame(cdc.Initial(), cdc.Server2021), 0
	for i, command := range commands {
		words, reply := strings.Fields(command), strings.Fields(replies[i])
		var err error
		switch {
		case reply[0] != "="+words[0]:
			t.Fatalf("%q: got %q", command, replies[i])
		case words[1] == "move":
			err = game.Play(parsePly(t, words[2]+"-"+words[3]))
		case words[1] == "flip":
			err = game.Play(parsePly(t, words[2]+"("+words[3]+")"))
		case words[1] == "genmove":
			pliesAtLastGenMove = game.Len()
			err = game.Position().CheckMove(cdc.NewMove(parseSquare(t, reply[1]), parseSquare(t, reply[2])))
		}
		if err != nil {
			t.Fatalf("%q, answered %q: %v", command, replies[i], err)
		}
	}
	if seen.game.Len() != pliesAtLastGenMove || seen.allowance <= 0 {
		t.Errorf("the player last saw %d of %d plies, and had %v", seen.game.Len(), pliesAtLastGenMove, seen.allowance)
	}
}

func newAgent(t *testing.T) protocol.Player {
	t.Helper()
	settings, err := player.Preset(player.DefaultPreset)
	if err != nil {
		t.Fatal(err)
	}
	options := engine.DefaultOptions()
	settings.MemoryMB, options.Budget.Playouts = 1, 200
	agent, err := player.New(settings, options)
	if err != nil {
		t.Fatal(err)
	}
	return agent
}

func parsePly(t *testing.T, text string) cdc.Ply {
	t.Helper()
	ply, err := cdc.ParsePly(text)
	if err != nil {
		t.Fatal(err)
	}
	return ply
}

func parseSquare(t *testing.T, name string) cdc.Square {
	t.Helper()
	square, err := cdc.ParseSquare(name)
	if err != nil {
		t.Fatal(err)
	}
	return square
}
