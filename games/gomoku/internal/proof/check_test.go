package proof

import (
	"strings"
	"testing"
)

// doubleThree wins by h8, which makes open threes across and up.
func doubleThree() *Tree {
	return &Tree{Version: Version, Size: 15, Attacker: []string{"f8", "g8", "h6", "h7"}, Defender: []string{"a1"}, Nodes: []Node{
		{Move: "h8", Fours: []string{"i8"}, Replies: map[string]int{"e8": 1, "i8": 1, "j8": 1}},
		{Fours: []string{"h9"}},
	}}
}

func TestCheck(t *testing.T) {
	if err := doubleThree().Check(); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*Tree){
		"h8 j8: i8 e8: the moves end without a win": func(t *Tree) { delete(t.Nodes[0].Replies, "j8") },
		"the defender makes five":                   func(t *Tree) { t.Defender = append(t.Defender, "a2", "a3") },
		"after h8 the defender makes five":          func(t *Tree) { t.Defender = append(t.Defender, "a2", "a4", "a5") },
		"has five already":                          func(t *Tree) { t.Defender = append(t.Defender, "a2", "a3", "a4", "a5") },
		"h8 e8: h11 b1: the moves end":              func(t *Tree) { t.Nodes[1].Fours = []string{"h11"} },
		`"h8" is no empty square`:                   func(t *Tree) { t.Nodes[0].Replies["e8"] = 0 },
		`"p1" is no empty square`:                   func(t *Tree) { t.Attacker[0] = "p1" },
		"there is no node 2":                        func(t *Tree) { t.Nodes[0].Replies["e8"] = 2 },
		"there is no node 0":                        func(t *Tree) { t.Nodes = nil },
		"the moves end without a win":               func(t *Tree) { t.Exact, t.Attacker = true, append(t.Attacker, "h11") },
		"want version":                              func(t *Tree) { t.Version = 2 },
	} {
		tree := doubleThree()
		spoil(tree)
		if err := tree.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The block of the first four gives the defender a four of its own.
func TestAForcedReplyCanRefuteFours(t *testing.T) {
	tree := Tree{Version: Version, Size: 15, Attacker: []string{"a8", "b8", "c8", "d9", "d10"}, Nodes: []Node{{Fours: []string{"d8", "d11"}}}}
	if err := tree.Check(); err != nil {
		t.Fatal(err)
	}
	tree.Defender = []string{"e5", "e6", "e7"}
	if err := tree.Check(); err == nil {
		t.Error("accepted")
	}
}
