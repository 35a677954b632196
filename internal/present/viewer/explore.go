package viewer

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"darkchess/cdc"
	"darkchess/internal/ai/player"
	"darkchess/internal/present/treeview"
	"darkchess/mcts"
)

// treeRequest is what the explorer adds to a game. A path names a node by the moves
// and outcomes that lead to it, as in "a1-a2.b3-b3.K". The root's is empty.
type treeRequest struct {
	Settings choices `json:"settings,omitempty"`
	// Seed is text, since JavaScript's numbers do not hold 64 bits.
	Seed       string `json:"seed,omitempty"`
	Iterations int    `json:"iterations,omitempty"`
	// Open has the paths of the nodes whose children are wanted, with those of their ancestors.
	Open []string `json:"open,omitempty"`
	// Explain asks what the last iteration did, and opens the way to its leaf.
	Explain bool `json:"explain,omitempty"`
	// Path is the one node that /api/branch opens.
	Path string `json:"path,omitempty"`
}

func movesOf(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '.' })
}

func readRecipe(r *http.Request) (request treeRequest, wanted recipe, err error) {
	whole, game, err := readGame(r)
	if err != nil {
		return request, wanted, err
	}
	request, wanted = whole.treeRequest, recipe{game: game, iterations: whole.Iterations}
	if wanted.iterations < 1 || wanted.iterations > maxIterations {
		return request, wanted, fmt.Errorf("the page runs from 1 to %d iterations, not %d: “experiments analyze” runs more", maxIterations, wanted.iterations)
	}
	if wanted.seed, err = strconv.ParseUint(cmp.Or(request.Seed, "1"), 10, 64); err != nil {
		return request, wanted, fmt.Errorf("the seed cannot be %.40q: want a whole number from 0 up, of at most 64 bits", request.Seed)
	}
	wanted.settings, err = request.Settings.settings()
	return request, wanted, cmp.Or(err, checkOpen(game))
}

// branch is a node as "analyze --format json" has it, with what the page needs to draw it.
type branch struct {
	treeview.Node
	// Board is the position after the move. After a flip, which is a Chance node, the piece is still face down.
	Board  boardView `json:"board"`
	Chance bool      `json:"chance,omitempty"`
	// Side is the one whose values the node holds.
	Side           string `json:"side"`
	PositionVisits int64  `json:"position_visits"`
	// Opens is set if the node has children. They are here only if it is open.
	Opens    bool     `json:"opens"`
	Children []branch `json:"children,omitempty"`
}

// place is a node of a tree, and the game that has reached it.
type place struct {
	node mcts.Node[cdc.Move]
	move string
	game *cdc.Game
	// awaitsOutcome is set after a flip, which the game does not have yet.
	awaitsOutcome bool
}

func (p place) child(node mcts.Node[cdc.Move]) place {
	next := place{node: node, move: player.MoveText(node.Move), game: p.game.Clone()}
	switch { // the tree holds only what is legal
	case node.IsOutcome:
		piece, _ := cdc.ParsePiece(next.move)
		_ = next.game.Play(cdc.NewFlip(p.node.Move.To(), piece))
	case node.Move.IsFlip():
		next.awaitsOutcome = true
	default:
		_ = next.game.Play(cdc.Ply{Move: node.Move})
	}
	return next
}

func childNamed(children []mcts.Node[cdc.Move], move string) int {
	return slices.IndexFunc(children, func(child mcts.Node[cdc.Move]) bool { return player.MoveText(child.Move) == move })
}

// opening holds the moves that are open below a node. It is nil if the node is closed.
type opening map[string]opening

// add opens the nodes along a path, and returns how many of them were closed.
func (o opening) add(moves []string) (opened int) {
	for _, move := range moves {
		if o[move] == nil {
			o[move], opened = opening{}, opened+1
		}
		o = o[move]
	}
	return opened
}

func openingOf(paths []string) (opening, error) {
	top, size := opening{}, 0
	for _, path := range paths {
		size += top.add(movesOf(path))
	}
	if size > maxOpenNodes {
		return nil, fmt.Errorf("that would open %d nodes, and the most is %d: close some", size, maxOpenNodes)
	}
	return top, nil
}

func (p place) branch(open opening) branch {
	children, side := p.node.Children(), p.game.Position().Turn()
	if p.move != "" && !p.awaitsOutcome {
		side = side.Opponent()
	}
	b := branch{
		Node: treeview.NodeOf(p.node, p.move), Board: viewOf(p.game), Chance: p.awaitsOutcome, Side: side.String(),
		PositionVisits: p.node.PositionVisits, Opens: len(children) > 0,
	}
	for i := 0; open != nil && i < len(children); i++ {
		child := p.child(children[i])
		b.Children = append(b.Children, child.branch(open[child.move]))
	}
	return b
}

// treeView is a search, with the open part of its tree.
type treeView struct {
	Iterations int          `json:"iterations"`
	Nodes      int          `json:"nodes"`
	Root       branch       `json:"root"`
	History    []rootSample `json:"history"`
	Step       *stepView    `json:"step,omitempty"`
	// Megabytes is the --memory with which "analyze" repeats the search.
	Megabytes int `json:"megabytes"`
}

// explore passes over an open path that the tree does not have, since the page keeps them from one search to the next.
func (s *server) explore(r *http.Request) (treeView, error) {
	request, wanted, err := readRecipe(r)
	if err != nil {
		return treeView{}, err
	}
	open, err := openingOf(request.Open)
	if err != nil {
		return treeView{}, err
	}
	t, err := s.treeOf(r, wanted)
	if err != nil {
		return treeView{}, err
	}
	view := treeView{Iterations: t.Iterations, Nodes: t.Nodes, History: t.history, Megabytes: treeMegabytes}
	if request.Explain {
		if view.Step, err = s.explain(r, wanted, t); err != nil {
			return treeView{}, err
		}
		open.add(view.Step.Path[:len(view.Step.Path)-1])
	}
	view.Root = place{node: t.Root, game: wanted.game}.branch(open)
	return view, nil
}

// openBranch returns one node with its children.
func (s *server) openBranch(r *http.Request) (branch, error) {
	request, wanted, err := readRecipe(r)
	if err != nil {
		return branch{}, err
	}
	if _, err := openingOf(append(request.Open, request.Path)); err != nil {
		return branch{}, err
	}
	t, err := s.treeOf(r, wanted)
	if err != nil {
		return branch{}, err
	}
	at := place{node: t.Root, game: wanted.game}
	for _, move := range movesOf(request.Path) {
		children := at.node.Children()
		i := childNamed(children, move)
		if i < 0 {
			return branch{}, missing(fmt.Sprintf("the tree has no node %.200q", request.Path))
		}
		at = at.child(children[i])
	}
	return at.branch(opening{}), nil
}
