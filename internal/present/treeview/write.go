package treeview

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Search is a finished search.
type Search struct {
	Game       string `json:"game"`
	Position   string `json:"position"`
	Iterations int    `json:"iterations"`
	// A search has Playouts, or with an evaluation counts the Positions that it evaluated.
	Playouts  int      `json:"playouts,omitempty"`
	Positions int      `json:"positions,omitempty"`
	Nodes     int      `json:"nodes"`
	Line      []string `json:"line"`
	Root      Node     `json:"root"`
}

// WriteJSON writes a search as one object, of format 1.
func WriteJSON(out io.Writer, s Search) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", " ")
	return encoder.Encode(struct {
		Format int `json:"format"`
		Search
	}{1, s})
}

// WriteTable writes a row for each move. A reply is indented below the move that it answers.
func WriteTable(out io.Writer, root Node) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "move\t   visits\t value\t  mean\tprior\tRAVE visits\tRAVE mean\tstate")
	var write func(nodes []Node, indent string)
	write = func(nodes []Node, indent string) {
		for _, n := range nodes {
			fmt.Fprintf(table, "%s%s\t%9d\t%+.3f\t%+.3f\t%.3f\t%11d\t%+9.3f\t%s\n", indent, n.Move, n.Visits, n.Value, n.Mean, n.Prior, n.RAVEVisits, n.RAVEMean, n.State)
			write(n.Children, indent+"  ")
		}
	}
	write(root.Children, "")
	return table.Flush()
}

var dotStyles = map[string]string{"open": "solid", "waiting": "dotted", "pruned": "dashed", "proven": "bold"}

// dotText keeps a game's words from being read as Graphviz's.
var dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ")

// WriteDot writes a graph for Graphviz, in which a move is a box and an outcome of chance an ellipse.
func WriteDot(out io.Writer, root Node) error {
	buffered, count := bufio.NewWriter(out), 0
	var write func(n Node) int
	write = func(n Node) int {
		id, shape := count, "box"
		if count++; n.Outcome {
			shape = "ellipse"
		}
		fmt.Fprintf(buffered, `  n%d [shape=%s, style=%s, label="%s (%s)\nvisits %d, mean %+.3f\nprior %.3f, RAVE mean %+.3f"];`+"\n",
			id, shape, dotStyles[n.State], dotText.Replace(cmp.Or(n.Move, "root")), n.State, n.Visits, n.Mean, n.Prior, n.RAVEMean)
		for _, child := range n.Children {
			fmt.Fprintf(buffered, "  n%d -> n%d;\n", id, write(child))
		}
		return id
	}
	fmt.Fprintln(buffered, "digraph search {\n  rankdir=LR;")
	write(root)
	fmt.Fprintln(buffered, "}")
	return buffered.Flush()
}
