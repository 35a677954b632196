package endgame

import (
	"context"
	"errors"
	"fmt"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/chess/material"
)

// Catalogue returns one material of each class that is worth a file: every
// ending of up to size pieces, smallest first, except four against one. There
// the search wins by itself whenever the material can.
func Catalogue(size int) []material.Set {
	var catalogue []material.Set
	seen := map[class]bool{}
	for pieces := 2; pieces <= min(size, MaxPieces); pieces++ {
		for _, ending := range Endings(^material.Set(0), pieces) {
			if c := cast(ending).class; !seen[c] && c.firstSide < 4 {
				seen[c] = true
				catalogue = append(catalogue, ending)
			}
		}
	}
	return catalogue
}

// Path returns the file that [Build] writes for an ending.
func Path(folder string, ending material.Set) string { return filePath(folder, cast(ending).class) }

// Build writes the tables of some endings to folder, on one thread, and calls
// done after each. Files that are there already are checked, and kept unless
// they are damaged, which warn hears of. One of a later format stops the work.
func Build(ctx context.Context, folder string, endings []material.Set, warn func(error), done func()) error {
	var refusal error
	tables := New(folder, func(err error) {
		if errors.Is(err, errLaterFormat) {
			refusal = fmt.Errorf("%w; choose another folder", err)
		} else {
			warn(err)
		}
	})
	defer tables.Clear()
	for _, ending := range endings {
		if !tables.Prepare(ending, func() bool { return ctx.Err() != nil }) {
			return ctx.Err()
		}
		if refusal != nil {
			return refusal
		}
		v := tables.view(ending)
		if !tables.IsOnDisk(ending) {
			data, err := encode(v.class, v.table)
			if err != nil {
				return err
			}
			if err := atomicfile.Write(filePath(folder, v.class), data); err != nil {
				return err
			}
		}
		if v.class.size == MaxPieces {
			tables.forget(v.class) // it is large, and no other rests on it
		}
		done()
	}
	return nil
}
