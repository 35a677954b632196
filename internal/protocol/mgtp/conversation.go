package mgtp

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/gtp"
)

// conversation is what an engine remembers between commands.
type conversation struct {
	Server
	board board
	clock times
	// answered is set from a genmove until the server echoes the move.
	answered  bool
	pondering protocol.Pondering
}

// do carries out a known command that has the right number of arguments.
func (c *conversation) do(command Command, args []string) (string, error) {
	if command != TimeLeft {
		c.pondering.Stop()
	}
	switch command {
	case ProtocolVersion:
		return protocolVersion, nil
	case Name:
		return c.Name, nil
	case Version:
		return c.Version, nil
	case KnownCommand:
		return strconv.FormatBool(knownName(args[0])), nil
	case ListCommands:
		return strings.Join(commandNames, "\n"), nil
	case Quit:
		return "", gtp.ErrQuit
	case BoardSize:
		return "", checkBoardSize(args[0], args[1])
	case ResetBoard:
		c.newGame(cdc.Initial())
	case NumRepetition:
		return "", c.changeRules(c.Rules.WithRepetitions, args[0], cdc.MinRepetitions, cdc.MaxRepetitions)
	case NumMovesToDraw:
		return "", c.changeRules(c.Rules.WithQuietLimit, args[0], 1, cdc.MaxQuietLimit)
	case Move:
		return "", c.played(c.move(args[0], args[1]))
	case Flip:
		return "", c.played(c.flip(args[0], args[1]))
	case GenMove:
		return c.genMove(args[0])
	case TimeSettings:
		return "", c.timeSettings(args[0])
	case TimeLeft:
		return "", c.timeLeft(args[0], args[1])
	case ShowBoard:
		return c.board.game.Position().String(), nil
	case InitBoard:
		return "", c.initBoard(args)
	case GameOver, Ready:
	}
	return "", nil
}

func (c *conversation) newGame(start cdc.Position) {
	c.board, c.answered = newBoard(start, c.Rules), false
	c.clock.set(c.clock.setting)
	c.Player.NewGame()
}

// changeRules sets one of the rules' numbers, for this game and all later ones. The server
// would not change its rules for a refusal, so the nearest number in range stands in
// for any other. Zero is taken to switch the rule off.
func (c *conversation) changeRules(with func(int) (cdc.Rules, error), text string, least, most int) error {
	count, err := parseCount(text)
	if keeper, can := c.Player.(interface{ KeepsOwnRules() bool }); err != nil || can && keeper.KeepsOwnRules() {
		return err
	}
	c.Rules, err = with(min(max(least, cmp.Or(count, most)), most))
	c.board.game.SetRules(c.Rules)
	return err
}

func (c *conversation) initBoard(args []string) error {
	start, err := parseInitBoard(args)
	if err == nil {
		c.newGame(start)
	}
	return err
}

func (c *conversation) move(origin, destination string) error {
	from, fromErr := cdc.ParseSquare(origin)
	to, toErr := cdc.ParseSquare(destination)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return err
	}
	return c.board.move(from, to)
}

func (c *conversation) flip(name, letter string) error {
	square, squareErr := cdc.ParseSquare(name)
	piece, pieceErr := cdc.ParsePiece(letter)
	if err := cmp.Or(squareErr, pieceErr); err != nil {
		return err
	}
	return c.board.flip(square, piece)
}

// played takes the error of a ply. The player's own ply begins the opponent's time.
func (c *conversation) played(err error) error {
	if err == nil && c.answered {
		c.answered = false
		c.pondering.Start(c.Player, c.board.game)
	}
	return err
}

// genMove only chooses: the server echoes the move back to have it played.
func (c *conversation) genMove(colorName string) (string, error) {
	side, err := cdc.ParseColor(colorName)
	if err != nil {
		return "", err
	}
	if err := c.board.giveTurn(side); err != nil {
		return "", err
	}
	side = c.board.game.Position().Turn()
	started := time.Now()
	move := c.Player.Choose(c.board.game, c.clock.allowance(c.board.game))
	c.clock.charge(side, time.Since(started))
	c.answered = true
	return move.From().String() + " " + move.To().String(), nil
}

func (c *conversation) timeSettings(milliseconds string) error {
	setting, err := parseMilliseconds(milliseconds)
	if err != nil {
		return err
	}
	if setting < 0 {
		return fmt.Errorf("%s is a negative time", milliseconds)
	}
	c.clock.set(setting)
	return nil
}

func (c *conversation) timeLeft(colorName, milliseconds string) error {
	side, sideErr := cdc.ParseColor(colorName)
	left, leftErr := parseMilliseconds(milliseconds)
	if err := cmp.Or(sideErr, leftErr); err != nil {
		return err
	}
	c.clock.report(side, left)
	return nil
}

func checkBoardSize(first, second string) error {
	if size := first + "x" + second; size != "4x8" && size != "8x4" {
		return fmt.Errorf("the board is 4x8, not %q", size)
	}
	return nil
}

func parseCount(text string) (int, error) {
	count, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0, fmt.Errorf("%q is not a count", text)
	}
	return int(count), nil
}

func parseMilliseconds(text string) (time.Duration, error) {
	milliseconds, err := strconv.ParseInt(text, 10, 40) // more bits could overflow a Duration
	if err != nil {
		return 0, fmt.Errorf("%q is not a number of milliseconds", text)
	}
	return time.Duration(milliseconds) * time.Millisecond, nil
}
