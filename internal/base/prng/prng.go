// Package prng holds the four random number generators that the report compares.
package prng

import (
	"fmt"
	"math/rand"
	"strings"
)

// Source hands out random numbers in blocks, so that the choice of generator
// costs the hot loop no call for each number.
type Source interface {
	// Fill overwrites block with one output of the generator in each element.
	// The random bits are the high ones: see [Generator.Bits].
	Fill(block []uint32)
}

// Generator is a named kind of [Source].
type Generator struct {
	Name string
	// Bits is how many high bits of each number are random; the rest are zero.
	Bits int
	New  func(seed uint64) Source
}

// Default is the course's generator.
const Default = "pcg32"

// Generators returns every generator.
func Generators() []Generator {
	return []Generator{
		{"libc", 31, func(seed uint64) Source { return newLibc(uint32(seed ^ seed>>32)) }},
		{"stdlib", 32, func(seed uint64) Source { return stdlib{rand.NewSource(int64(seed))} }},
		{"pcg32", 32, func(seed uint64) Source { return newPCG32(seed, pcg32Stream) }},
		{"pcg64", 32, func(seed uint64) Source { return newPCG64(seed) }},
	}
}

// Names returns the names of the generators.
func Names() []string {
	var names []string
	for _, generator := range Generators() {
		names = append(names, generator.Name)
	}
	return names
}

// Lookup returns the generator of a name.
func Lookup(name string) (Generator, error) {
	for _, generator := range Generators() {
		if generator.Name == name {
			return generator, nil
		}
	}
	return Generator{}, fmt.Errorf("%q is not a generator: want one of %s", name, strings.Join(Names(), ", "))
}

// New returns the named generator, seeded.
func New(name string, seed uint64) (Source, error) {
	generator, err := Lookup(name)
	if err != nil {
		return nil, err
	}
	return generator.New(seed), nil
}

// Derive returns the seed of the index-th thing that belongs to seed, such as
// one game of a match. It is the SplitMix64 output function, applied so that
// neighbouring seeds share no results.
func Derive(seed, index uint64) uint64 { return splitMix(splitMix(seed) + index) }

func splitMix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// stdlib is the source of Go's math/rand.
type stdlib struct{ source rand.Source }

func (s stdlib) Fill(block []uint32) {
	for i := range block {
		block[i] = uint32(s.source.Int63() >> 31)
	}
}
