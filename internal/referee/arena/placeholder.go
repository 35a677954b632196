package arena

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"darkchess/internal/protocol"
)

// placeholder also matches a shell's ${name}, so that this can be left alone.
var placeholder = regexp.MustCompile(`\$?\{\pL[\pL\pN_.-]*\}`)

// Placeholders returns the names that a command has in braces, as in "./mine --effort {effort}".
func Placeholders(command string) (names []string) {
	for _, found := range placeholder.FindAllString(command, -1) {
		if name := strings.Trim(found, "{}"); found[0] != '$' && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// fill puts the values of flags, such as {"--effort", "100"}, in the placeholders of their
// names, and returns the flags that have none. The words are split already, so a value stays in its word.
func fill(words, flags []string) (filled, rest []string) {
	names, values := Placeholders(strings.Join(words, " ")), map[string]string{}
	for flag := range slices.Chunk(flags, 2) {
		if name := strings.TrimPrefix(flag[0], "--"); len(flag) == 2 && slices.Contains(names, name) {
			values["{"+name+"}"] = flag[1]
		} else {
			rest = append(rest, flag...)
		}
	}
	for _, word := range words {
		filled = append(filled, placeholder.ReplaceAllStringFunc(word, func(found string) string {
			if value, given := values[found]; given {
				return value
			}
			return found
		}))
	}
	return filled, rest
}

// Setting returns the engine's command with a player's flags. It leaves out a budget, and
// those of the player's flags that are overridden or say only what is the default.
func (e Engine) Setting(flags []string) (setting []string) {
	words, rest := fill(e.Words(), flags)
	for i := 0; i < len(words); i++ {
		name, _, inline := strings.Cut(words[i], "=")
		if !e.Bundled() || !strings.HasPrefix(name, "-") || !slices.Contains(protocol.BudgetFlags, strings.TrimLeft(name, "-")) {
			setting = append(setting, words[i])
		} else if !inline {
			i++
		}
	}
	for i := 0; i+1 < len(rest); i += 2 {
		flag := [2]string(rest[i:])
		if !slices.Contains(rest[i+2:], flag[0]) && flag != [2]string{"--preset", "default"} && flag != [2]string{"--weights", ""} {
			setting = append(setting, flag[:]...)
		}
	}
	return setting
}

// Try starts the engine once with a player's flags. The result identifies what those make of it.
func (e Engine) Try(ctx context.Context, flags []string, limits Limits) (Engine, error) {
	if err := e.identify(ctx, limits, flags); err != nil {
		return Engine{}, e.cannotStart(flags, err)
	}
	return e, nil
}

func (e Engine) cannotStart(flags []string, cause error) error {
	if len(flags) == 0 {
		return fmt.Errorf("cannot start %q: %w", e.Command, cause)
	}
	return fmt.Errorf("cannot start %q with %q: %w", e.Command, strings.Join(flags, " "), cause)
}
