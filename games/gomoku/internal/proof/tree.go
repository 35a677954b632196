// Package proof holds solution trees, and checks them. It imports nothing of
// the search, and not even the rules, so that no mistake is shared with them.
package proof

// Version is the format's.
const Version = 1

// Tree shows that the attacker, who is to move, wins against any defence. Squares have names such as "h8".
type Tree struct {
	Version int    `json:"version"`
	ID      string `json:"id,omitempty"`
	Size    int    `json:"size"`
	// Exact says that six in a row do not win.
	Exact    bool     `json:"exact,omitempty"`
	Attacker []string `json:"attacker"`
	Defender []string `json:"defender"`
	// Nodes begins with the root.
	Nodes []Node `json:"nodes"`
}

// Node is a position with the attacker to move.
type Node struct {
	// Move is empty if Fours win at once.
	Move string `json:"move,omitempty"`
	// Replies gives the index of the node that follows each defence.
	Replies map[string]int `json:"replies,omitempty"`
	// Fours are the attacker's moves that win after every other reply. Each makes a four,
	// which the defender must block; the last makes a five, or two fours.
	Fours []string `json:"fours"`
}
