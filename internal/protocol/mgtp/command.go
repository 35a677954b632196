// Package mgtp is the engine's side of MGTP, the homework server's protocol.
//
// Package gtp frames the lines. The id selects the command; servers vary in the
// name beside it. See docs/protocol.md.
package mgtp

import (
	"slices"
	"strconv"
)

// Command is a command's id on the wire.
type Command int

// The commands, in the order of their ids.
const (
	ProtocolVersion Command = iota
	Name
	Version
	KnownCommand
	ListCommands
	Quit
	BoardSize
	ResetBoard
	NumRepetition
	NumMovesToDraw
	Move
	Flip
	GenMove
	GameOver
	Ready
	TimeSettings
	TimeLeft
	ShowBoard
	InitBoard
)

// protocolVersion is the first version that has [InitBoard].
const protocolVersion = "1.1.0"

// timeSetting is how the course's server spells [TimeSettings].
const timeSetting = "time_setting"

var commandNames = []string{
	"protocol_version", "name", "version", "known_command", "list_commands", "quit", "boardsize",
	"reset_board", "num_repetition", "num_moves_to_draw", "move", "flip", "genmove", "game_over",
	"ready", "time_settings", "time_left", "showboard", "init_board",
}

// String returns the command's name, such as "genmove".
func (c Command) String() string {
	if !c.known() {
		return "command " + strconv.Itoa(int(c))
	}
	return commandNames[c]
}

func (c Command) known() bool { return ProtocolVersion <= c && c <= InitBoard }

// takes reports whether the command may have that many arguments.
func (c Command) takes(arguments int) bool {
	switch c {
	case GameOver:
		return true
	case KnownCommand, NumRepetition, NumMovesToDraw, GenMove, TimeSettings:
		return arguments == 1
	case BoardSize, Move, Flip, TimeLeft:
		return arguments == 2
	case InitBoard:
		return arguments == initBoardArguments
	default:
		return arguments == 0
	}
}

func knownName(name string) bool { return name == timeSetting || slices.Contains(commandNames, name) }
