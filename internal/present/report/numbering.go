package report

import (
	"fmt"
	"strings"

	"darkchess/internal/present/report/prose"
)

// numbering has the label of each figure and table, such as "Figure 2", under its kind
// and its first name. It is nil while the prose is read for the first time, to find them.
type numbering map[[2]string]string

// numberedAs says what each directive counts as.
var numberedAs = map[string]string{
	"figure": "Figure", "plot": "Figure", "boards": "Figure", "diagram": "Figure",
	"table": "Table", "caption": "Table", "parameters": "Table",
}

// number returns the numbering, and the label of each block that has one.
func number(blocks []prose.Block) (numbers numbering, labels []string) {
	numbers, labels = numbering{}, make([]string, len(blocks))
	counts := map[string]int{}
	for i, block := range blocks {
		if kind, isNumbered := numberedAs[block.Verb]; isNumbered {
			counts[kind]++
			first, _, _ := strings.Cut(block.Name, ",")
			labels[i] = fmt.Sprintf("%s\u00a0%d", kind, counts[kind])
			numbers[[2]string{kind, first}] = labels[i]
		}
	}
	return numbers, labels
}

func (n numbering) of(kind, name string) (string, error) {
	label, found := n[[2]string{kind, name}]
	switch {
	case n == nil:
		return kind, nil
	case !found:
		return "", fmt.Errorf("the report has no %s of %s", strings.ToLower(kind), name)
	}
	return label, nil
}
