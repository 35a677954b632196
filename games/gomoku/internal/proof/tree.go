package proof

import "fmt"

// Version is that of a [Tree].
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

// Check returns nil if the tree proves a win.
func (t *Tree) Check() error {
	if t.Version != Version || t.Size < 5 || t.Size > largestBoard {
		return fmt.Errorf("it has version %d and size %d: want version %d, and a size from 5 to %d", t.Version, t.Size, Version, largestBoard)
	}
	c := converter{Proof: Proof{Size: t.Size, Exact: t.Exact, Steps: make([]Step, 1+len(t.Nodes)), listsFours: true}, nodes: len(t.Nodes), points: map[string]Point{}}
	for p := range Point(t.Size * t.Size) {
		c.points[c.Name(p)] = p
	}
	claim := Claim{c.stones(t.Attacker), c.stones(t.Defender), c.link(0)}
	for i, n := range t.Nodes {
		step := c.step(n)
		c.Steps[1+i] = step
	}
	if c.err != nil {
		return c.err
	}
	return c.Check(claim)
}

// converter turns a tree's nodes into steps.
type converter struct {
	Proof
	nodes  int
	points map[string]Point
	err    error
}

func (c *converter) point(name string) Point {
	p, known := c.points[name]
	if !known {
		c.err = fmt.Errorf("%.20q is no empty square", name)
	}
	return p
}

func (c *converter) stones(names []string) (points []Point) {
	for _, name := range names {
		points = append(points, c.point(name))
	}
	return points
}

func (c *converter) link(node int) Link {
	if node < 0 || node >= c.nodes {
		c.err = fmt.Errorf("there is no node %d", node)
	}
	return Link{Step: int32(1 + node)}
}

func (c *converter) step(n Node) (step Step) {
	if n.Move == "" && len(n.Fours) > 0 {
		n = Node{Move: n.Fours[0], Fours: n.Fours[1:]}
	}
	step.Move = c.point(n.Move)
	for i := len(n.Fours) - 1; i >= 0; i-- {
		c.Steps = append(c.Steps, Step{Move: c.point(n.Fours[i]), Otherwise: step.Otherwise})
		step.Otherwise = Link{Step: int32(len(c.Steps) - 1)}
	}
	for name, node := range n.Replies {
		step.Replies = append(step.Replies, Reply{c.point(name), c.link(node)})
	}
	return step
}
