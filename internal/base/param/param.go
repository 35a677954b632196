// Package param declares a setting once, with its name, range, default and
// help, for flags, sweeps, the tuner and the reference page to share.
package param

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Kind is the type of a parameter's values.
type Kind uint8

// The kinds of parameter.
const (
	Switch Kind = iota // "on" or "off"
	Int
	Float
	Choice
	Text
	Duration
)

// Param is a named, checked view of a variable.
type Param struct {
	Name, Help string
	Kind       Kind
	// Min and Max bound an Int or a Float, inclusively.
	Min, Max float64
	// Choices lists the values of a Choice or a Switch.
	Choices []string
	// Technique marks the switch of a technique, which an ablation turns off.
	Technique bool

	needs []Need
	get   func() string
	set   func(text string) bool
}

// The functions that long lists call are marked noinline: a copy for each
// parameter, closures and all, would add tens of kilobytes to each engine.

// NewSwitch declares a parameter that is on or off.
//
//go:noinline
func NewSwitch(target *bool, name, help string) Param {
	return Param{
		Name: name, Help: help, Kind: Switch, Choices: []string{"on", "off"},
		get: func() string {
			if *target {
				return "on"
			}
			return "off"
		},
		set: func(text string) bool {
			on := text == "on" || text == "true"
			return assign(target, on, on || text == "off" || text == "false")
		},
	}
}

// NewTechnique declares the switch of a technique.
func NewTechnique(target *bool, name, help string) Param {
	p := NewSwitch(target, name, help)
	p.Technique = true
	return p
}

// NewInt declares a whole number from low to high.
//
//go:noinline
func NewInt(target *int, name string, low, high int, help string) Param {
	return Param{
		Name: name, Help: help, Kind: Int, Min: float64(low), Max: float64(high),
		get: func() string { return strconv.Itoa(*target) },
		set: func(text string) bool {
			value, err := strconv.Atoi(text)
			return assign(target, value, err == nil && low <= value && value <= high)
		},
	}
}

// NewFloat declares a number from low to high.
//
//go:noinline
func NewFloat(target *float64, name string, low, high float64, help string) Param {
	return Param{
		Name: name, Help: help, Kind: Float, Min: low, Max: high,
		get: func() string { return formatNumber(*target) },
		set: func(text string) bool {
			value, err := strconv.ParseFloat(text, 64)
			return assign(target, value, err == nil && low <= value && value <= high)
		},
	}
}

// NewChoice declares one of a list of names.
func NewChoice(target *string, name string, choices []string, help string) Param {
	return NewOneOf(target, name, choices, choices, help)
}

// NewOneOf declares a choice of values, which go by some names.
func NewOneOf[T comparable](target *T, name string, choices []string, values []T, help string) Param {
	return Param{
		Name: name, Help: help, Kind: Choice, Choices: choices,
		get: func() string { return choices[max(0, slices.Index(values, *target))] },
		set: func(text string) bool {
			i := slices.Index(choices, text)
			return assign(target, values[max(0, i)], i >= 0)
		},
	}
}

// NewText declares one line of text.
func NewText(target *string, name, help string) Param {
	return Param{
		Name: name, Help: help, Kind: Text,
		get: func() string { return *target },
		set: func(text string) bool {
			return assign(target, text, strings.TrimSpace(text) != "" && !strings.ContainsFunc(text, unicode.IsControl))
		},
	}
}

// NewDuration declares a time above zero, up to a day.
func NewDuration(target *time.Duration, name, help string) Param {
	return Param{
		Name: name, Help: help, Kind: Duration,
		get: func() string { return target.String() },
		set: func(text string) bool {
			value, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
			return assign(target, value, err == nil && 0 < value && value <= 24*time.Hour)
		},
	}
}

// OrUnset returns the parameter with "" for its value while that is zero.
func (p Param) OrUnset() Param {
	get := p.get
	p.get = func() string {
		if text := get(); text != "0" && text != "0s" {
			return text
		}
		return ""
	}
	return p
}

// KeptIn returns the parameter with its value kept in a text. While that is empty, it has the value that it had.
func (p Param) KeptIn(kept *string) Param {
	get, set := p.get, p.set
	p.get = func() string { return cmp.Or(*kept, get()) }
	p.set = func(text string) bool { return set(text) && assign(kept, get(), true) }
	return p
}

func assign[T any](target *T, value T, valid bool) bool {
	if valid {
		*target = value
	}
	return valid
}

// String returns the current value in the form that [Param.Set] reads.
func (p Param) String() string { return p.get() }

// Set checks a value and stores it.
func (p Param) Set(text string) error {
	if !p.set(text) {
		return fmt.Errorf("%s cannot be %q: want %s", p.Name, text, p.Range())
	}
	return nil
}

// Range describes the valid values.
func (p Param) Range() string {
	span := " from " + formatNumber(p.Min) + " to " + formatNumber(p.Max)
	switch p.Kind {
	case Int:
		return "a whole number" + span
	case Float:
		return "a number" + span
	case Text:
		return "one line of text"
	case Duration:
		return `a time with its unit, such as "50ms", up to a day`
	default:
		return strings.Join(p.Choices, " or ")
	}
}

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
