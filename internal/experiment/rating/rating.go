// Package rating puts the players of one run, or of several, on one Elo scale.
package rating

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// MaxPlayers is more than a plot can show.
const MaxPlayers = 100

// Games collects results between numbered players. The zero value is empty.
type Games struct {
	records    map[int]stats.WDL
	census     paired.Census
	encounters []stats.Encounter
	places     map[[3]int]int // of a deal's number and two players, in encounters
	count      int
}

// Add counts a game between two different players, on sides A and B.
func (g *Games) Add(players [2]int, result arena.Result) {
	if g.records == nil {
		g.records, g.places = map[int]stats.WDL{}, map[[3]int]int{}
	}
	g.count++
	for side, player := range players {
		record := g.records[player]
		record.Add(result.Points(arena.Side(side)))
		g.records[player] = record
	}
	if players[0] > players[1] { // another run may have them the other way round
		players, result = [2]int{players[1], players[0]}, fromB(result)
	}
	deal := g.census.Add(players, paired.Identify(result))
	place := numberOf(g.places, [3]int{deal, players[0], players[1]})
	if place == len(g.encounters) {
		g.encounters = append(g.encounters, stats.Encounter{Deal: deal, Players: players})
	}
	g.encounters[place].Games++
	g.encounters[place].Points += result.Points(arena.A)
}

// fromB swaps the sides in all of a result that a rating reads.
func fromB(result arena.Result) arena.Result {
	result.Job.First, result.Scores = result.Job.First.Other(), [2]float64{result.Scores[arena.B], result.Scores[arena.A]}
	if result.Winner != arena.Nobody {
		result.Winner = result.Winner.Other()
	}
	return result
}

// numberOf numbers keys from 0, in the order that they first come.
func numberOf[K comparable](numbers map[K]int, key K) int {
	if _, known := numbers[key]; !known {
		numbers[key] = len(numbers)
	}
	return numbers[key]
}

// Player is one who is rated.
type Player struct {
	Name   string
	Engine arena.Engine
}

// Rate fits the scale. The anchor is a player's name, or a part of only one.
// If it is empty, the anchor is one that lets the most ratings be fitted: a baseline, or else the first.
func (g *Games) Rate(players []Player, anchor string) (*summary.Ratings, error) {
	if len(players) > MaxPlayers {
		return nil, fmt.Errorf("there are %d players, and the most to rate is %d", len(players), MaxPlayers)
	}
	if g.count == 0 {
		return nil, errors.New("there is no game between two different players")
	}
	field := stats.Field{Players: len(players), Encounters: g.encounters}
	if groups := field.Groups(); len(groups) > 1 {
		var lists []string
		for _, group := range groups {
			lists = append(lists, "("+quoted(players, group)+")")
		}
		return nil, fmt.Errorf("no game connects these %d groups, so they have no common scale: %s. A match between a player of each would join them",
			len(groups), printable.List(lists))
	}
	at, err := findAnchor(field, players, anchor)
	if err != nil {
		return nil, err
	}
	ratings := &summary.Ratings{Anchor: players[at].Name, Deals: g.census.Variety().Starts, Distinct: g.census.Variety().Distinct}
	for i, rating := range field.Ratings(at) {
		ratings.Players = append(ratings.Players, summary.RatedPlayer{Name: players[i].Name, Build: summary.Build(players[i].Engine.Checksum), WDL: g.records[i], Rating: rating})
	}
	tier := map[stats.RatingKind]int{stats.LowerBound: -1, stats.UpperBound: 1, stats.Unknown: 2}
	slices.SortStableFunc(ratings.Players, func(a, b summary.RatedPlayer) int {
		return cmp.Or(tier[a.Kind]-tier[b.Kind], cmp.Compare(math.Round(b.Elo.Mean), math.Round(a.Elo.Mean)))
	})
	return ratings, nil
}

func quoted(players []Player, which []int) string {
	names := make([]string, len(which))
	for i, player := range which {
		names[i] = strconv.Quote(players[player].Name)
	}
	return strings.Join(names, ", ")
}

func findAnchor(field stats.Field, players []Player, name string) (int, error) {
	var all, fitting []int
	for i, player := range players {
		if player.Name == name {
			return i, nil
		}
		if all = append(all, i); strings.Contains(player.Name, name) {
			fitting = append(fitting, i)
		}
	}
	switch {
	case name == "":
		fittable := field.Fittable()
		most := slices.Max(fittable)
		all = slices.DeleteFunc(all, func(i int) bool { return fittable[i] < most })
		return all[max(0, slices.IndexFunc(all, func(i int) bool { return players[i].Engine.BundledName() == "baseline" }))], nil
	case len(fitting) == 0:
		return 0, fmt.Errorf("the anchor %q is none of the players: %s", name, quoted(players, all))
	case len(fitting) > 1:
		return 0, fmt.Errorf("the anchor %q could be any of %s", name, quoted(players, fitting))
	}
	return fitting[0], nil
}

// Table lists the ratings, and says how to read them.
func Table(r *summary.Ratings) sheet.Table {
	table := sheet.Table{Columns: []string{"player", "rating", "games", "W-D-L"}, AlignLeft: true}
	sides := 0
	for _, player := range r.Players {
		sides += player.WDL.Games()
		table.Add(player.Name, stats.FormatRating(player.Rating), player.WDL.Games(), stats.FormatWDL(player.WDL))
	}
	table.Notef("Ratings are Elo on one scale, fitted to all the games. Intervals are 95%%, of the distance from %s.", r.Anchor)
	if r.Distinct > 0 {
		table.Notes = append(table.Notes, summary.Variety{Starts: r.Deals, Distinct: r.Distinct}.Describe(sides/2))
	}
	if slices.ContainsFunc(r.Players, func(p summary.RatedPlayer) bool { return p.Kind != stats.Fitted && p.Kind != stats.Anchor }) {
		table.Notef("Where all games between two parts of the field went one way, a rating has only a bound, or is unknown.")
	}
	return table
}
