package viewer

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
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

type upload struct {
	key string
	record.Record
}

const keptUploads = 16

// upload reads a record or a board, and returns its key.
func (s *server) upload(r *http.Request) (string, error) {
	data, err := readBody(r, maxUpload)
	if err != nil {
		return "", err
	}
	read, err := record.Read(cmp.Or(r.URL.Query().Get("name"), "the file"), bytes.NewReader(data), cdc.Server2021)
	if err == nil {
		err = checkLength(read.Game)
	}
	if err != nil {
		return "", err
	}
	if !read.NamesRules {
		read.Game.SetRules(likelyRules(read))
	}
	digest := sha256.Sum256(data)
	key, u := fmt.Sprintf("%x", digest[:8]), &s.uploads
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.latest = append(u.latest[max(0, len(u.latest)+1-keptUploads):], upload{key, read})
	return key, nil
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

func (u *uploads) find(key string) (record.Record, error) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	for _, kept := range u.latest {
		if kept.key == key {
			return kept.Record, nil
		}
	}
	return record.Record{}, missing("that record is no longer here: drop its file on the page again")
}
