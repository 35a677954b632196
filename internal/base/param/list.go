package param

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// List is the parameters of one program.
type List []Param

// Lookup finds a parameter. The error for an unknown name suggests one that is near.
func (l List) Lookup(name string) (Param, error) {
	names := make([]string, len(l))
	for i, p := range l {
		if p.Name == name {
			return p, nil
		}
		names[i] = p.Name
	}
	return Param{}, fmt.Errorf("unknown parameter %q%s", name, cmp.Or(Suggest(name, names, "%q"), ": want one of "+strings.Join(names, ", ")))
}

// Set checks a value for the named parameter and stores it.
func (l List) Set(name, value string) error {
	p, err := l.Lookup(name)
	if err != nil {
		return err
	}
	return p.Set(value)
}

// Suggest returns ": did you mean X?" for the candidate that takes the fewest edits to reach
// from name, written in a format. It returns "" if none is near.
func Suggest(name string, candidates []string, format string) string {
	name = strings.ToLower(name)
	nearest, fewest := "", 0
	for _, candidate := range candidates {
		edits := levenshtein.ComputeDistance(name, candidate)
		// Among equals, one that completes name wins.
		if isNear(name, candidate, edits) && (nearest == "" || edits < fewest || edits == fewest && strings.HasPrefix(candidate, name)) {
			nearest, fewest = candidate, edits
		}
	}
	if nearest == "" {
		return ""
	}
	return ": did you mean " + fmt.Sprintf(format, nearest) + "?"
}

// isNear allows a slip in every three letters, two letters that changed places, and a name cut short or run on.
func isNear(a, b string, edits int) bool {
	const lettersASlip = 3
	if len(a) > len(b) {
		a, b = b, a
	}
	sorted := func(s string) []byte {
		letters := []byte(s)
		slices.Sort(letters)
		return letters
	}
	return edits <= len(a)/lettersASlip || edits == 2 && slices.Equal(sorted(a), sorted(b)) || len(a) >= lettersASlip && strings.HasPrefix(b, a)
}
