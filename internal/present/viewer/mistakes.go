package viewer

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
	"darkchess/internal/experiment/postmortem"
)

type mistakeView struct {
	// Ply counts from 1.
	Ply    int     `json:"ply"`
	Side   string  `json:"side"`
	Played string  `json:"played"`
	Better string  `json:"better"`
	Cost   float64 `json:"cost"`
	Cause  string  `json:"cause"`
}

// mistakes gives what postmortem finds for both sides of a replay, the costliest first.
func (s *server) mistakes(r *http.Request) ([]mistakeView, error) {
	read, err := s.findRecord(r.URL.Query())
	if err != nil {
		return nil, err
	}
	if plies := read.Game.Len(); plies > maxExamined {
		return nil, fmt.Errorf("the game has %d plies, and the page examines at most %d: “experiments postmortem” has no limit", plies, maxExamined)
	}
	end, err := s.beginSearch(r)
	if err != nil {
		return nil, err
	}
	defer end()
	examiner, err := postmortem.NewExaminer()
	if err != nil {
		return nil, err
	}
	views := []mistakeView{}
	for _, side := range []cdc.Color{cdc.Red, cdc.Black} {
		found, err := examiner.Mistakes(r.Context(), read.Game, side)
		if err != nil {
			return nil, err
		}
		for _, m := range found {
			views = append(views, mistakeView{m.Ply, side.String(), m.Played.String(), m.Better.String(), m.Cost.Total, string(m.Cause)})
		}
	}
	slices.SortStableFunc(views, func(a, b mistakeView) int { return cmp.Compare(b.Cost, a.Cost) })
	return views, nil
}

func (s *server) findRecord(query url.Values) (record.Record, error) {
	if query.Get("upload") != "" {
		found, err := s.uploads.find(query)
		if found.sideGame != nil {
			err = fmt.Errorf("mistakes are found in dark chess only, and this is %s", found.sideGame.SideGame)
		}
		return found.Record, err
	}
	played, err := s.library.game(query.Get("run"), query.Get("game"))
	if err != nil {
		return record.Record{}, err
	}
	return played.ChessRecord()
}
