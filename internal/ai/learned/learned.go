// Package learned bundles all that the homework agent has learned: the two files that the weights program makes.
package learned

import (
	"embed"
	"fmt"

	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/hope"
)

// A folder is embedded, and not its files, so that the agent also builds while they are missing.
//
//go:embed files
var folder embed.FS

// Weights returns the networks for good play.
func Weights() (*eval.Weights, error) { return load("weights.bin", eval.Decode) }

// Hope returns the model of the baseline.
func Hope() (*hope.Model, error) { return load("hope.bin", hope.Decode) }

func load[T any](name string, decode func([]byte) (*T, error)) (*T, error) {
	data, err := folder.ReadFile("files/" + name)
	if err != nil {
		return nil, fmt.Errorf("this program was built without the learned file %s: run `make weights` and then `make`, or use --preset classic", name)
	}
	return decode(data)
}
