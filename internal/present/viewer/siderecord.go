package viewer

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"darkchess/games"
	"darkchess/games/catalog"
	"darkchess/internal/base/linefile"
	"darkchess/internal/referee/arena"
)

// sideGameOf returns the side game whose record a text is, or nil.
func sideGameOf(text string) (found *games.Game) {
	_ = linefile.Each(strings.NewReader(text), func(first linefile.Line) error {
		if name, isHeading := strings.CutPrefix(first.Text, "game:"); isHeading {
			found = catalog.Find(strings.TrimSpace(name))
		}
		return errFound
	})
	return found
}

// sidePly matches "12. red 4 0.013 s", where an outcome of chance may follow the move. No row of the diagram that follows the plies begins so.
var sidePly = regexp.MustCompile(`^\d+\.\s+[a-z][a-z\d-]*\s+(\S+(?: \S+)??)(?:\s+([\d.]+) s)?$`)

// readSideRecord reads what [arena.Game.WriteRecord] writes for a side game.
func readSideRecord(game *games.Game, text string) (replayView, error) {
	fields, plies := map[string]string{}, []arena.Ply{}
	err := linefile.Each(strings.NewReader(text), func(line linefile.Line) error {
		if line.Err != nil {
			return fmt.Errorf("line %d: %w", line.Number, line.Err)
		}
		if match := sidePly.FindStringSubmatch(line.Text); match != nil {
			elapsed, _ := time.ParseDuration(match[2] + "s") // zero if there is none
			plies = append(plies, arena.Ply{Move: match[1], Elapsed: elapsed})
		} else if name, value, isField := strings.Cut(line.Text, ":"); isField {
			fields[name] = strings.TrimSpace(value)
		}
		return checkLength(len(plies))
	})
	if err != nil {
		return replayView{}, err
	}
	view, err := newSideReplay(game, fields["start"], fields["chance"], plies)
	view.Players, view.Result = [2]string{fields[game.Colors[0]], fields[game.Colors[1]]}, fields["result"]
	view.Claim = claimOf(view.Result)
	return view, err
}
