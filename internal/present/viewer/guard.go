package viewer

import (
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"darkchess/cdc"
)

// The bounds on what a page can ask for.
const (
	maxUpload     = 8 << 20 // the course's records reach 4 MB, nearly all of it engine log
	maxRequest    = 256 << 10
	maxPlies      = 4000 // more than the quiet limit lets a real game have
	maxExamined   = 1000 // plies that are searched for mistakes; a clock would make the marks depend on the load
	maxSearches   = 2
	maxSearchTime = 10 * time.Second
	// treeMegabytes bounds each tree. The explorer keeps two for each of its two settings.
	treeMegabytes = 128
	keptTrees     = 4
	maxIterations = 200_000
	maxOpenNodes  = 200
	// maxWait is how long a search waits for its turn.
	maxWait = 3 * time.Second
)

// contentPolicy lets the page load only its own files, and run no inline script.
const contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard keeps other sites out. A page elsewhere can send requests here, which its
// Origin gives away, or point its own name at loopback, which the Host does.
func guard(hosts []string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		name := (&url.URL{Host: r.Host}).Hostname()
		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		switch {
		case !isLoopback(name) && !slices.ContainsFunc(hosts, func(host string) bool { return strings.EqualFold(host, name) }):
			http.Error(w, fmt.Sprintf("this server does not go by %q: --host allows a name", name), http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host,
			strings.HasPrefix(r.URL.Path, "/api/") && (site == "cross-site" || site == "same-site"):
			http.Error(w, "requests from other sites are refused", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isLoopback(name string) bool {
	return strings.EqualFold(name, "localhost") || net.ParseIP(name).IsLoopback()
}

func checkGame(game *cdc.Game) error {
	if game.PositionAt(0).Bitboard(cdc.Empty) == math.MaxUint32 {
		return errors.New("the board is empty")
	}
	return checkLength(game.Len())
}

func checkLength(plies int) error {
	if plies > maxPlies {
		return fmt.Errorf("the game has %d plies, and the most is %d", plies, maxPlies)
	}
	return nil
}

var errBusy = errors.New("the server is busy with other searches: try again in a moment")

// beginSearch waits briefly for a turn to search, which end gives back.
func (s *server) beginSearch(r *http.Request) (end func(), err error) {
	select {
	case s.searches <- struct{}{}:
		return func() { <-s.searches }, nil
	case <-time.After(maxWait):
		return nil, errBusy
	case <-r.Context().Done():
		return nil, r.Context().Err()
	}
}
