//go:build !linux

package solver

func preferHugePages(transpositionTable) {}
