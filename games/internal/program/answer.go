package program

import (
	"fmt"
	"io"
	"os"

	"darkchess/internal/base/linefile"
	"darkchess/internal/base/printable"
)

// AnswerLines prints an answer to each line of some files, or else of standard input. A
// bad line is named on standard error, and the others are still answered.
func AnswerLines(paths []string, streams Streams, answer func(line string) (string, error)) error {
	bad := 0
	read := func(prefix string, in io.Reader) error {
		return linefile.Each(in, func(line linefile.Line) error {
			text, err := "", line.Err
			if err == nil {
				text, err = answer(line.Text)
			}
			if err != nil {
				bad++
				fmt.Fprintln(streams.Log, printable.Text(fmt.Sprintf("%sline %d: %v", prefix, line.Number, err)))
				return nil
			}
			_, err = fmt.Fprintln(streams.Out, text)
			return err
		})
	}
	if len(paths) == 0 {
		if err := read("", streams.In); err != nil {
			return err
		}
	}
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		err = read(path+": ", file)
		if _ = file.Close(); err != nil {
			return err
		}
	}
	if bad > 0 {
		return fmt.Errorf("lines not answered: %d", bad)
	}
	return nil
}
