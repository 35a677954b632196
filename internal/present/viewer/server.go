// Package viewer serves a local page for looking at runs, replaying and analysing
// games, and playing. See docs/viewer.md.
//
// The page, in web/, holds the game that it shows and sends it with each request,
// so the server keeps no game, and can grow again any tree that it has dropped.
// It starts no program: searches run in this process.
package viewer

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"sync/atomic"

	"darkchess/internal/base/prng"
)

//go:embed web
var web embed.FS

// Options configure a viewer.
type Options struct {
	// Runs is the only folder that is read. It need not exist yet.
	Runs string
	// Hosts are the names, beside loopback's, by which a browser may reach the server.
	Hosts []string
	// Seed decides the deals, the flips and the engines' random numbers.
	Seed uint64
}

type server struct {
	Options
	library  *library
	uploads  uploads
	endings  endings
	trees    trees
	searches chan struct{} // a token for each search under way
	draws    atomic.Uint64
}

// New returns the page and its API.
func New(options Options) http.Handler {
	s := &server{Options: options, library: newLibrary(options.Runs), searches: make(chan struct{}, maxSearches)}
	page, _ := fs.Sub(web, "web") // it is embedded
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.Handle("GET /api/runs", answer(s.listRuns))
	mux.Handle("GET /api/run", answer(s.showRun))
	mux.HandleFunc("GET /api/plot", s.servePlot)
	mux.Handle("GET /api/replay", answer(s.replay))
	mux.Handle("GET /api/mistakes", answer(s.mistakes))
	mux.Handle("POST /api/upload", answer(s.upload))
	mux.Handle("GET /api/start", answer(s.start))
	mux.Handle("POST /api/position", answer(s.position))
	mux.Handle("POST /api/record", answer(writeRecord))
	mux.Handle("POST /api/reply", answer(s.reply))
	mux.Handle("POST /api/analyse", answer(s.analyse))
	mux.Handle("POST /api/placed", answer(placedBoard))
	mux.Handle("POST /api/parameters", answer(listParameters))
	mux.Handle("POST /api/tree", answer(s.explore))
	mux.Handle("POST /api/branch", answer(s.openBranch))
	return guard(options.Hosts, mux)
}

// nextSeed returns a seed that has not been used before.
func (s *server) nextSeed() uint64 { return prng.Derive(s.Seed, s.draws.Add(1)) }

// answer sends a function's result as JSON, or its error as text.
func answer[T any](handle func(*http.Request) (T, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		result, err := handle(r)
		var data []byte
		if err == nil {
			data, err = json.Marshal(result)
		}
		if err != nil {
			fail(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(data) // the page has gone
	})
}

func fail(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if tooLarge, is := errors.AsType[*http.MaxBytesError](err); is {
		status, err = http.StatusRequestEntityTooLarge, fmt.Errorf("that is larger than the limit of %d kB", tooLarge.Limit>>10)
	} else if errors.Is(err, errBusy) {
		status = http.StatusTooManyRequests
	} else if errors.Is(err, fs.ErrNotExist) {
		status = http.StatusNotFound
	}
	http.Error(w, err.Error(), status)
}

func readBody(r *http.Request, limit int64) ([]byte, error) {
	return io.ReadAll(http.MaxBytesReader(nil, r.Body, limit))
}

// missing is an error for something that is not there.
type missing string

func (m missing) Error() string { return string(m) }
func (missing) Unwrap() error   { return fs.ErrNotExist }
