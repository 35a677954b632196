package finding

import (
	"fmt"

	"darkchess/internal/results/summary"
)

// Confirmed reports whether Best beat the default on fresh games.
func (s Sweep) Confirmed() bool {
	c := s.Sweep.Confirmation
	return c != nil && c.Difference.Significant && c.Difference.Mean > 0
}

// confirmedWhere limits a confirmation that played the boards which made the choice.
func (s Sweep) confirmedWhere() string {
	if s.Sweep.Confirmation.SameBoards {
		return ", for these boards only"
	}
	return ""
}

// Advice is a paragraph on whether the default should change.
func (s Sweep) Advice() string {
	text := []string{s.standingOfDefault(), s.confirmation()}
	if c := s.Sweep.Confirmation; c != nil {
		text = append(text, summary.Forfeited(summary.Point{Label: label(s.Best) + " in the confirmation", Result: c.Chosen}, summary.Point{Label: "the default in the confirmation", Result: c.Default})...)
	}
	return sentences(text...)
}

func (s Sweep) standingOfDefault() string {
	switch {
	case s.Default == nil:
		return "The default, " + s.Sweep.Axes.Defaults() + ", was not among the settings."
	case s.bestIsDefault:
		return "The highest score is the default's, so nothing here speaks for a change."
	case s.Default.Difference.Significant:
		return fmt.Sprintf("The default, %s, is significantly below the highest, at %s.", label(*s.Default), change(s.Default.Difference))
	}
	return fmt.Sprintf("The default, %s, is within chance of the highest, at %s.", label(*s.Default), change(s.Default.Difference))
}

func (s Sweep) confirmation() string {
	c := s.Sweep.Confirmation
	switch {
	case c == nil && (s.bestIsDefault || len(s.Sweep.Points) == 1):
		return ""
	case c == nil:
		return "The highest scorer was not played again on fresh games, so its score is flattered by having been picked."
	}
	again := fmt.Sprintf("Played again on games that had no part in the choice (%s, %s each), %s differed from the default by %s",
		c.Boards, count(c.Chosen.Games, "game"), label(s.Best), change(c.Difference))
	switch {
	case c.Identical:
		return again + ": the two played identical games."
	case s.Confirmed():
		return again + ": the gain is confirmed" + s.confirmedWhere() + "."
	case c.Difference.Significant:
		return again + ": the default did significantly better, and the lead is refuted."
	}
	return sentences(again+": a gain is not confirmed.", couldSee("That test", c.Difference.Detectable))
}
