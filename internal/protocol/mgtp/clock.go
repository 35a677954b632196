package mgtp

import (
	"cmp"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol"
)

// homeworkPly is the only time that a server is known to allow for each ply.
// Tournament clients send the time for the whole game, however short.
const homeworkPly = 10 * time.Second

// times are what the server has said of its clock.
type times struct {
	kind    protocol.ClockKind
	setting time.Duration // 0 if the server sent none
	left    [cdc.NoColor + 1]time.Duration
	// runsDown is set once a report has been below the setting.
	runsDown bool
}

// set starts every side afresh.
func (c *times) set(setting time.Duration) {
	c.setting, c.runsDown = setting, c.runsDown && setting == c.setting
	for side := range c.left {
		c.left[side] = setting
	}
}

// report takes the server's word for a side's time. If no setting came, the
// first report stands in for it.
func (c *times) report(side cdc.Color, left time.Duration) {
	if c.setting == 0 {
		c.set(max(1, left))
	}
	c.left[side], c.runsDown = left, c.runsDown || left < c.setting
}

// charge keeps a game clock running for a server that does not report it. The
// first flip's player has no colour yet, so both pay for it.
func (c *times) charge(side cdc.Color, spent time.Duration) {
	for payer := range c.left {
		if side == cdc.NoColor || side == cdc.Color(payer) {
			c.left[payer] -= spent
		}
	}
}

func (c *times) allowance(game *cdc.Game) protocol.Allowance {
	likely := protocol.GameClock
	if !c.runsDown && (c.setting-homeworkPly).Abs() <= time.Second {
		likely = protocol.PlyClock
	}
	return cmp.Or(c.kind, likely).Allowance(c.setting, c.left[game.Position().Turn()], game)
}
