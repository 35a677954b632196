package player

import (
	"fmt"
	"io"

	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/line"
)

// oracle is what both searches share: a line with the evaluation and the tables.
type oracle struct {
	line    *line.Line
	tables  *endgame.Tables // or nil
	edition string
}

func newOracle(knowledge Knowledge, log io.Writer) (*oracle, error) {
	weights, err := eval.Load(knowledge.Weights)
	if err != nil {
		return nil, err
	}
	o := new(oracle)
	if knowledge.Weights != "" {
		o.edition = fmt.Sprintf("+weights.%08x", weights.Checksum())
	}
	if knowledge.Tables {
		if digest, found := endgame.Digest(knowledge.TablesFolder); found {
			o.edition += fmt.Sprintf("+tables.%08x", digest)
		}
		o.tables = endgame.New(knowledge.TablesFolder, func(err error) { fmt.Fprintln(log, "warning:", err) })
	}
	o.line = line.New(eval.New(weights), o.tables)
	return o, nil
}

func (o *oracle) newGame(rules cdc.Rules) {
	if o.tables != nil {
		o.tables.Follow(rules)
	}
}
