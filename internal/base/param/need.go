package param

import (
	"fmt"
	"slices"
)

// Need is a condition without which a parameter has no effect.
type Need struct {
	Holds func() bool
	// Otherwise completes "NAME has no effect ...".
	Otherwise string
}

// On is the need for the named switch to be on.
//
//go:noinline
func On(target *bool, name string) Need {
	return Need{func() bool { return *target }, fmt.Sprintf("while %s is off: set %[1]s=on", name)}
}

// If returns the parameter with further needs.
//
//go:noinline
func (p Param) If(needs ...Need) Param {
	p.needs = slices.Concat(p.needs, needs)
	return p
}

// If returns the parameters with a need that comes before their own.
func (l List) If(need Need) List {
	l = slices.Clone(l)
	for i := range l {
		l[i].needs = slices.Concat([]Need{need}, l[i].needs)
	}
	return l
}

// WhyIdle returns "" if the parameter can have an effect under the present values, and else a [Need.Otherwise].
func (p Param) WhyIdle() string {
	for _, need := range p.needs {
		if !need.Holds() {
			return need.Otherwise
		}
	}
	return ""
}
