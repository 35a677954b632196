package param

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// List is the parameters of one program.
type List []Param

// Lookup finds a parameter. The error for an unknown name gives the nearest one.
func (l List) Lookup(name string) (Param, error) {
	names := make([]string, len(l))
	for i, p := range l {
		if p.Name == name {
			return p, nil
		}
		names[i] = p.Name
	}
	return Param{}, fmt.Errorf("unknown parameter %q: did you mean %q?", name, Nearest(name, names))
}

// Set checks a value for the named parameter and stores it.
func (l List) Set(name, value string) error {
	p, err := l.Lookup(name)
	if err != nil {
		return err
	}
	return p.Set(value)
}

// Nearest returns the candidate that takes the fewest edits to reach from name.
// Among equals, one that completes name wins.
func Nearest(name string, candidates []string) string {
	nearest, fewest := "", 0
	for i, candidate := range candidates {
		edits := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if i == 0 || edits < fewest || edits == fewest && strings.HasPrefix(candidate, name) {
			nearest, fewest = candidate, edits
		}
	}
	return nearest
}
