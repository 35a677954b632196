package viewer

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
)

// uploads keeps the latest records that were dropped on the page, so that links to them work.
type uploads struct {
	mutex  sync.Mutex
	latest []upload
}

// upload is a record of dark chess, or else the replay of a side game.
type upload struct {
	key, name string
	record.Record
	sideGame *replayView
}

const keptUploads = 16

// upload reads a record or a board, and returns its key.
func (s *server) upload(r *http.Request) (string, error) {
	data, err := readBody(r, maxUpload)
	if err != nil {
		return "", err
	}
	name := r.URL.Query().Get("name")
	read, err := readUpload(cmp.Or(name, "the file"), string(data))
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256(append(data, name...))
	read.key, read.name = fmt.Sprintf("%x", digest[:8]), name
	u := &s.uploads
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.latest = append(u.latest[max(0, len(u.latest)+1-keptUploads):], read)
	return read.key, nil
}

func readUpload(name, text string) (upload, error) {
	if game := sideGameOf(text); game != nil {
		view, err := readSideRecord(game, text)
		if err != nil {
			return upload{}, fmt.Errorf("%s, a record of %s: %w", name, game.Name, err)
		}
		return upload{sideGame: &view}, nil
	}
	read, err := record.Read(name, strings.NewReader(text), cdc.Server2021)
	if err != nil {
		return upload{}, err
	}
	if err := checkGame(read.Game); err != nil {
		return upload{}, fmt.Errorf("%s: %w", name, err)
	}
	if !read.NamesRules {
		read.Game.SetRules(likelyRules(read))
	}
	return upload{Record: read}, nil
}

// likelyRules returns the course server's, unless the record ends in a draw that only other rules explain.
func likelyRules(read record.Record) cdc.Rules {
	if strings.Contains(strings.ToLower(read.Result), "draw") {
		game := read.Game.Clone()
		for _, rules := range []cdc.Rules{cdc.Server2021, cdc.HW2, cdc.Final2016, cdc.Olympiad} {
			game.SetRules(rules)
			if ending, plies := record.FirstEnding(game); ending != cdc.Unfinished && plies == game.Len() {
				return rules
			}
		}
	}
	return cdc.Server2021
}

// find returns the upload that a query names, under the rules that it may choose.
func (u *uploads) find(query url.Values) (upload, error) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	i := slices.IndexFunc(u.latest, func(kept upload) bool { return kept.key == query.Get("upload") })
	if i < 0 {
		return upload{}, missing("that record is no longer here: drop its file on the page again")
	}
	found := u.latest[i]
	if query.Get("rules") == "" || found.sideGame != nil {
		return found, nil
	}
	rules, err := cdc.ParseRules(query.Get("rules"))
	found.NamesRules = found.NamesRules && rules == found.Game.Rules()
	found.Game = found.Game.Clone()
	found.Game.SetRules(rules)
	return found, err
}
