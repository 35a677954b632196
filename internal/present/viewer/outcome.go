package viewer

import (
	"cmp"
	"regexp"
	"strings"

	"darkchess/cdc"
	"darkchess/games/catalog"
	"darkchess/internal/referee/arena"
)

// outcomeView is how a game ended, for the page to put into words.
type outcomeView struct {
	// Winner is a colour or a player's name, and empty in a draw.
	Winner string `json:"winner"`
	Ending string `json:"ending"`
	Detail string `json:"detail,omitempty"`
	// Ply is set if the game went on after it.
	Ply int `json:"ply,omitempty"`
	// Scores are red's and black's points, in dark chess.
	Scores []float64 `json:"scores,omitempty"`
}

// outcomeByRules returns nil if the game is not over.
func outcomeByRules(game *cdc.Game) *outcomeView {
	end := untilEnding(game)
	if end.Ending() == cdc.Unfinished {
		return nil
	}
	outcome := &outcomeView{Ending: end.Ending().String(), Scores: []float64{end.Score(cdc.Red), end.Score(cdc.Black)}}
	if end.Winner() != cdc.NoColor {
		outcome.Winner = end.Winner().String()
	}
	if end.Len() < game.Len() {
		outcome.Ply = end.Len()
	}
	return outcome
}

func outcomeByReferee(result arena.Result, colors [2]string) *outcomeView {
	outcome := &outcomeView{Ending: result.Ending}
	if result.Winner != arena.Nobody {
		outcome.Winner = colors[result.Winner^result.Red]
	}
	if result.Forfeit != nil {
		outcome.Detail = result.Forfeit.Detail
	}
	if catalog.Find(result.Job.Rules) == nil {
		outcome.Scores = []float64{result.Scores[result.Red], result.Scores[result.Red.Other()]}
	}
	return outcome
}

var (
	// ourResult matches "red wins (forfeit, time), red 1.000, black 0.000".
	ourResult = regexp.MustCompile(`^(?:(\w+) wins|draw) \(([\w-]+)(?:, (\w+))?\)(?:: (.*))?`)
	// courseResult matches "TimeOut alpha Wins 1.000000,0.000000".
	courseResult  = regexp.MustCompile(`^([A-Za-z]+)\S* (.+) ((?i)wins|draw)\b`)
	courseEndings = map[string]string{
		"NoMove": cdc.NoMove.String(), "NoEatFlipDraw": cdc.QuietLimit.String(), "PositionRepetitionDraw": cdc.Repetition.String(), "TimeOut": string(arena.Late),
	}
)

// claimOf reads a record's line about its result. It returns nil for one that is worded in another way.
func claimOf(result string) *outcomeView {
	if match := ourResult.FindStringSubmatch(result); match != nil {
		return &outcomeView{Winner: match[1], Ending: match[2], Detail: cmp.Or(match[4], match[3])}
	}
	match := courseResult.FindStringSubmatch(result)
	switch {
	case match == nil || courseEndings[match[1]] == "":
		return nil
	case strings.EqualFold(match[3], "draw"):
		return &outcomeView{Ending: courseEndings[match[1]]}
	}
	return &outcomeView{Winner: match[2], Ending: courseEndings[match[1]]}
}
