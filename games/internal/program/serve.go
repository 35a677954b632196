package program

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"darkchess/games"
	"darkchess/games/internal/sideplayer"
	"darkchess/games/starts"
	"darkchess/internal/base/version"
	"darkchess/internal/protocol/gtp"
)

// Serve is the command that speaks the side games' protocol, which docs/games.md describes.
func (e Engine) Serve() Command {
	return Command{About: "speak the side games' protocol on standard input and output", Declare: func(flags *flag.FlagSet) Action {
		options := e.DeclareOptions(flags)
		return func(_ []string, streams Streams) error {
			s := server{Engine: e, options: options, log: streams.Log, player: options.NewPlayer(streams.Log)}
			return gtp.Serve(streams.In, streams.Out, func(command gtp.Command) (string, error) {
				text, err := s.do(command.Name, command.Args)
				if err != nil {
					err = fmt.Errorf("line %d: %w", command.Line, err)
				}
				return text, err
			})
		}
	}}
}

type server struct {
	Engine
	options *Options
	log     io.Writer
	player  sideplayer.Player
	game    *games.Game
	state   games.State // nil before a start
}

func (s *server) do(name string, args []string) (string, error) {
	switch {
	case name == "name":
		return Identity(s.Name), nil
	case name == "version":
		return version.Number, nil
	case name == "quit":
		return "", gtp.ErrQuit
	case name != "start" && name != "play" && name != "go":
		return "", fmt.Errorf("unknown command %.40q: want name, version, start, play, go or quit", name)
	case len(args) == 0:
		return "", fmt.Errorf("%s needs an argument", name)
	case name == "start":
		return "", s.start(args[0], strings.Join(args[1:], " "))
	case s.state == nil || s.state.Result().Over():
		return "", errors.New("no game is under way: start one")
	case name == "go" && games.AwaitsChance(s.state):
		return "", errors.New("an outcome of chance is due: play it first")
	case name == "go":
		return s.choose(args[0])
	}
	move, err := s.state.ParseMove(strings.Join(args, " "))
	if err == nil {
		s.state.Play(move)
	}
	return "", err
}

func (s *server) start(name, position string) error {
	game, err := s.find(name)
	if err != nil {
		return err
	}
	state, err := starts.Parse(game, position)
	if err == nil {
		s.game, s.state = game, state
	}
	return err
}

func (s *server) choose(milliseconds string) (string, error) {
	allowed, err := strconv.ParseUint(milliseconds, 10, 40)
	if err != nil {
		return "", fmt.Errorf("%.20q is no number of milliseconds", milliseconds)
	}
	choice := s.player.Choose(s.game, s.state, s.options.Within(time.Duration(allowed)*time.Millisecond))
	move := s.state.MoveText(choice.Move)
	fmt.Fprintln(s.log, Report(move, choice))
	return move, nil
}
