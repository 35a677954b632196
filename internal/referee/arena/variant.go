package arena

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/games/catalog"
	"darkchess/games/starts"
)

// Variant is one of the harness's games, under one set of rules. Dark chess has an
// implementation of its own, and the games of package catalog share another.
type Variant interface {
	Traits() Traits
	// UsualBoards returns the starts for a user who names none.
	UsualBoards() ([]Board, error)
	// ReadBoards returns the starts in a file, and calls them after name.
	ReadBoards(path, name string) ([]Board, error)

	// begin sets a game up, before its first ply.
	begin(g Result) (state, error)
	// playedBy reports whether, as far as can be told, an engine knows the game.
	playedBy(e Engine) bool
	// flags returns what a bundled engine must be told of a job, as names and values in turn.
	flags(job Job) []string
}

// Traits are the plain facts of a [Variant].
type Traits struct {
	// Name is what --game takes, and Rules is what a [Job] holds.
	Name, Rules string
	// Of the bundled engines, Engine plays it best, Baseline is the usual opponent, and
	// Tunable has the parameters that studies vary.
	Engine, Baseline, Tunable string
	// PlyLimit is the time that the game's course allows for a ply.
	PlyLimit time.Duration
	// MaxPoints is the most that a side can score in a game.
	MaxPoints float64
	// EitherBegins says that a start can be played with either colour to move.
	EitherBegins bool
	// Dealers holds the kinds of random start that the game has.
	Dealers map[DealKind]Dealer
	// Usual describes [Variant.UsualBoards]. A match plays UsualDeals deals instead, unless that is zero.
	Usual      string
	UsualDeals int

	adjudicable bool
	// resumable says that an engine can be set up in the middle of a game.
	resumable        bool
	typicalPliesEach int
	typicalPlayout   time.Duration
}

// admits is false for a bundled engine of another game.
func (t Traits) admits(e Engine) bool {
	return !e.Bundled() || e.BundledName() == t.Engine || e.BundledName() == t.Baseline
}

// DealKind names a way to make random starts.
type DealKind string

// Every game has random deals.
const (
	RandomDeals    DealKind = "random"
	SparseDeals    DealKind = "sparse"
	FaceDownDeals  DealKind = "face-down"
	ContestedDeals DealKind = "contested"
)

// Dealer makes random starts.
type Dealer struct {
	// Noun is the game's word for one: a deal, or an opening.
	Noun string
	// Deal returns a board with no name.
	Deal func(seed uint64) Board
}

// state is a game in progress.
type state interface {
	// String returns the position on one line.
	fmt.Stringer
	// open starts an engine, and returns what speaks to it. Its errors are no forfeits.
	open(ctx context.Context, m mode, c *contestant) (link, error)
	// resolve returns a link's move as the journal keeps it, or says why it is illegal.
	resolve(move string) (string, error)
	play(ply Ply) error
	over() bool
	// faceDown names the pieces that are yet to be shown, in no order that tells where they lie.
	faceDown() string
	// score fills in the result. It is given the side to move, and the ending and winner of a game that was cut short.
	score(result *Result, mover Side)
	// writeRecord writes the game that has been played into the state.
	writeRecord(w io.Writer, g Game) error
}

// variants returns every game, with dark chess first and under some rules. A user's program has only its own.
func variants(chessRules string) []Variant {
	var list []Variant
	if !catalog.Replaced() {
		list = append(list, darkChess{chessRules})
	}
	for _, game := range catalog.All() {
		list = append(list, sideGame{game})
	}
	return list
}

// GameNames returns what --game takes.
func GameNames() (names []string) {
	for _, v := range variants("") {
		names = append(names, v.Traits().Name)
	}
	return names
}

// ChooseVariant reads a user's choice of game and draw rules.
func ChooseVariant(name string, rules cdc.Rules) (Variant, error) {
	at := slices.Index(GameNames(), name)
	if at < 0 {
		return nil, fmt.Errorf("%q is not a game: want one of %s", name, strings.Join(GameNames(), ", "))
	}
	v := variants(rules.String())[at]
	if rules != cdc.HW2 && v.Traits().Rules != rules.String() {
		return nil, fmt.Errorf("the rules %v are for dark chess, not %s", rules, name)
	}
	return v, nil
}

// VariantOf returns the variant of a [Job.Rules]. Rules that nobody knows are refused when a game begins.
func VariantOf(rules string) Variant {
	if game := catalog.Find(rules); game != nil {
		return sideGame{game}
	}
	return darkChess{rules}
}

// CheckKnown refuses a job of a game that only another program has, and which would be taken for dark chess.
func (j Job) CheckKnown() error {
	if catalog.Find(j.Rules) == nil && (j.Board.Start != "" || catalog.Replaced()) {
		return fmt.Errorf("this program does not know the game %.40q: use the one that played it", j.Rules)
	}
	return nil
}

func (g Game) replay() (state, error) { return g.replayWatching(func(state) {}) }

// Snapshot is a position on one line, with the letters of its face-down pieces.
type Snapshot struct{ Position, FaceDown string }

// Snapshots returns the position before each ply.
func (g Game) Snapshots() (list []Snapshot, err error) {
	_, err = g.replayWatching(func(s state) { list = append(list, Snapshot{cmp.Or(s.String(), starts.Usual), s.faceDown()}) })
	return list, err
}

func (g Game) replayWatching(beforePly func(state)) (state, error) {
	s, err := g.Job.Variant().begin(g.Result)
	if err = cmp.Or(g.Job.CheckKnown(), err); err != nil {
		return nil, fmt.Errorf("game %q: %w", g.Job.ID, err)
	}
	for i, ply := range g.Plies {
		beforePly(s)
		if err := s.play(ply); err != nil {
			return nil, fmt.Errorf("game %q, ply %d: %w", g.Job.ID, i+1, err)
		}
	}
	return s, nil
}

// Verify checks that the plies are legal.
func (g Game) Verify() error {
	_, err := g.replay()
	return err
}

// WriteRecord writes the game for people to read. Dark chess has the course's layout.
func (g Game) WriteRecord(w io.Writer) error {
	s, err := g.replay()
	if err != nil {
		return err
	}
	return s.writeRecord(w, g)
}
