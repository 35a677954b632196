package main

import (
	"fmt"
	"maps"
	"strings"
)

// This is the game once more, in the plainest way and with none of the code under test.

type point struct{ column, row int }

// A grid holds the marks of a position's text.
type grid map[point]rune

func gridOf(position string) grid {
	g := grid{}
	for row, line := range strings.Split(strings.Fields(position)[0], "/") {
		for column, mark := range line {
			if mark != '.' {
				g[point{column, row}] = mark
			}
		}
	}
	return g
}

// own returns the places of a side's cubes, by number.
func (g grid) own(red bool) map[int]point {
	places := map[int]point{}
	for at, mark := range g {
		if number := strings.IndexRune(map[bool]string{true: "123456", false: "abcdef"}[red], mark) + 1; number > 0 {
			places[number] = at
		}
	}
	return places
}

// movable returns the cubes with no other between their number and the die's.
func movable(own map[int]point, die int) (places []point) {
	for number, at := range own {
		nearest := true
		for other := range own {
			nearest = nearest && (other == number || other < min(number, die) || other > max(number, die))
		}
		if nearest {
			places = append(places, at)
		}
	}
	return places
}

// chancesAfter returns the mover's chance of winning after each of its moves, with best play.
func (g grid) chancesAfter(red bool, die int) map[string]float64 {
	forward, corner := 1, point{4, 4}
	if !red {
		forward, corner = -1, point{0, 0}
	}
	name := func(p point) string { return string("abcde"[p.column]) + string("54321"[p.row]) }
	chances := map[string]float64{}
	for _, from := range movable(g.own(red), die) {
		for _, to := range []point{{from.column + forward, from.row}, {from.column, from.row + forward}, {from.column + forward, from.row + forward}} {
			if to.column < 0 || to.column > 4 || to.row < 0 || to.row > 4 {
				continue
			}
			next, chance := maps.Clone(g), 1.0
			next[to] = next[from]
			if delete(next, from); to != corner && len(next.own(!red)) > 0 {
				chance = 1 - next.chanceBeforeRoll(!red)
			}
			chances[name(from)+"-"+name(to)] = chance
		}
	}
	return chances
}

var solved = map[string]float64{}

func (g grid) chanceBeforeRoll(red bool) (mean float64) {
	key := fmt.Sprint(g, red) // which sorts a map
	if known, found := solved[key]; found {
		return known
	}
	for die := 1; die <= 6; die++ {
		best := 0.0
		for _, chance := range g.chancesAfter(red, die) {
			best = max(best, chance)
		}
		mean += best / 6
	}
	solved[key] = mean
	return mean
}
