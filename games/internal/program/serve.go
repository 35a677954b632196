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
	"darkchess/games/sideplayer"
	"darkchess/games/starts"
	"darkchess/internal/base/linefile"
	"darkchess/internal/base/version"
)

// Serve is the command that speaks the side games' protocol, which docs/games.md describes.
func (e Engine) Serve() Command {
	return Command{About: "speak the side games' protocol on standard input and output", Declare: func(flags *flag.FlagSet) Action {
		options := e.DeclareOptions(flags)
		return func(_ []string, streams Streams) error {
			s := server{Engine: e, options: options, log: streams.Log, player: options.newPlayer(options.Seed, streams.Log)}
			err := linefile.Each(streams.In, func(line linefile.Line) error { return s.reply(line, streams.Out) })
			if errors.Is(err, errQuit) {
				return nil
			}
			return err
		}
	}}
}

var errQuit = errors.New("quit")

type server struct {
	Engine
	options *Options
	log     io.Writer
	player  sideplayer.Player
	game    *games.Game
	state   games.State // nil before a start
}

func (s *server) reply(line linefile.Line, out io.Writer) error {
	words, id, text, err := strings.Fields(line.Text), "", "", line.Err
	if len(words) >= 2 && strings.Trim(words[0], "0123456789") == "" {
		id = words[0]
		text, err = s.do(words[1], words[2:])
	} else if err == nil {
		err = errors.New("want ID NAME ARG..., such as: 1 name")
	}
	if err != nil && !errors.Is(err, errQuit) {
		_, err = fmt.Fprintf(out, "?%s line %d: %v\n", id, line.Number, err)
		return err
	}
	if _, failure := fmt.Fprintln(out, strings.TrimSpace("="+id+" "+text)); failure != nil {
		return failure
	}
	return err
}

func (s *server) do(name string, args []string) (string, error) {
	switch {
	case name == "name":
		return Identity(s.Name), nil
	case name == "version":
		return version.Number, nil
	case name == "quit":
		return "", errQuit
	case name != "start" && name != "play" && name != "go":
		return "", fmt.Errorf("unknown command %.40q: want name, version, start, play, go or quit", name)
	case len(args) == 0:
		return "", fmt.Errorf("%s needs an argument", name)
	case name == "start":
		return "", s.start(args[0], strings.Join(args[1:], " "))
	case s.state == nil || s.state.Result().Over():
		return "", errors.New("no game is under way: start one")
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
	Report(s.log, move, choice)
	return move, nil
}
