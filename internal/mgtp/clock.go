package mgtp

import (
	"time"

	"darkchess/cdc"
)

const (
	// longestPlySetting separates a time for each ply from a clock for the game.
	longestPlySetting = time.Minute
	// marginShare leaves 9.5 s of the homework's 10 s.
	marginShare = 20
	// pliesAhead divides the time left on a game clock. Spending a fixed share
	// never empties the clock, and this one leaves over 5 s of 900 s after a
	// player's 200th ply.
	pliesAhead = 40
	// gameReserve pays for the server's own delays near the end of a game clock.
	gameReserve = time.Second
)

// clock turns the server's times into an allowance for one ply.
type clock struct {
	setting time.Duration // 0 if the server sent none
	left    [cdc.NoColor + 1]time.Duration
}

// set starts every side afresh.
func (c *clock) set(setting time.Duration) {
	c.setting = setting
	for side := range c.left {
		c.left[side] = setting
	}
}

// report takes the server's word for a side's time. If no setting came, the
// first report stands in for it.
func (c *clock) report(side cdc.Color, left time.Duration) {
	if c.setting == 0 && left > 0 {
		c.set(left)
	}
	c.left[side] = left
}

// charge keeps a game clock running for a server that does not report it.
func (c *clock) charge(side cdc.Color, spent time.Duration) { c.left[side] -= spent }

// allowance is 0 only if there is no clock.
func (c *clock) allowance(side cdc.Color) time.Duration {
	if c.setting <= longestPlySetting {
		return c.setting - c.setting/marginShare
	}
	return max(time.Millisecond, (c.left[side]-gameReserve)/pliesAhead)
}
