package runspec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"darkchess/internal/base/param"
	"darkchess/internal/experiment/paired"
)

// Option is a setting of a run: a flag, and the key of the same name in a file.
type Option struct {
	Name, Help, Default string
	Kind                param.Kind
	Choices             []string
	// IsList says that it takes several values.
	IsList bool

	// A file's paths are relative to it.
	isPath bool
	// It cannot be given together with those that it excludes. As a flag, it drops those from a file, and those that it
	// replaces, for both sides and for each alone.
	excludes, replaces []string
	set                func(text string) error
}

// Of declares an option that is bound and checked as a parameter is.
func Of(p param.Param) Option {
	return Option{Name: p.Name, Help: p.Help, Default: p.String(), Kind: p.Kind, Choices: p.Choices, set: p.Set}
}

// Command declares an engine's command, which may hold a script of several lines.
func Command(target *string, name, help string) Option {
	return Option{Name: name, Help: help, Kind: param.Text, set: func(text string) error {
		if *target = text; text == "" {
			return fmt.Errorf("%s: the command is empty", name)
		}
		return nil
	}}
}

// List declares texts.
func List(target *[]string, name, help string) Option {
	return Option{Name: name, Help: help + " (may be repeated)", Kind: param.Text, IsList: true, set: func(text string) error {
		*target = append(*target, text)
		return nil
	}}
}

// GameCount declares a number of games, which come in pairs.
func GameCount(target *int, name string, least int, help string) Option {
	p := param.NewInt(target, name, least, 2*paired.MaxPairs, help)
	option := Of(p)
	option.set = func(text string) error {
		if err := p.Set(text); err != nil || *target%2 == 0 {
			return err
		}
		return fmt.Errorf("%s cannot be %s: want an even number, as each board is played from both sides", name, text)
	}
	return option
}

// Excluding returns the option as one that cannot be given together with another.
func (o Option) Excluding(name string) Option {
	o.excludes = append(slices.Clone(o.excludes), name)
	return o
}

func (o Option) conflictsWith(other Option) bool {
	return o.Name != other.Name && (slices.Contains(o.excludes, other.Name) || slices.Contains(other.excludes, o.Name))
}

// overrides reports whether, as a flag, it takes the place of a file's option.
func (o Option) overrides(other Option) bool {
	shared := strings.TrimPrefix(strings.TrimPrefix(other.Name, "agent-"), "opponent-")
	return o.Name == other.Name || o.conflictsWith(other) || slices.Contains(o.replaces, shared)
}

// plain writes a whole number such as 1_000 or 0x10 in digits alone.
func (o Option) plain(text string) string {
	_, notDigits := strconv.ParseUint(text, 10, 64)
	if n, err := strconv.ParseUint(text, 0, 64); o.Kind == param.Int && notDigits != nil && err == nil {
		return strconv.FormatUint(n, 10)
	}
	return text
}
