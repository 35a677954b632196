package hope

import (
	_ "embed" // the bundled model
	"encoding/json"
	"fmt"
	"os"
)

const fileVersion = 1

// file has a row of coefficients for each regression, in the order of [Features].
type file struct {
	Version int         `json:"hope_version"`
	Heads   [][]float32 `json:"heads"`
}

//go:embed baseline.json
var bundled []byte

// Encode returns the content of a model's file.
func (m *Model) Encode() ([]byte, error) {
	f := file{Version: fileVersion}
	for head := range m {
		f.Heads = append(f.Heads, m[head][:])
	}
	data, err := json.Marshal(f)
	return append(data, '\n'), err
}

// Load reads a model's file, or the bundled model of the baseline if the path is empty.
func Load(path string) (*Model, error) {
	if path == "" {
		return decode(bundled)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	model, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a model from \"experiments fit-hope\": %w", path, err)
	}
	return model, nil
}

func decode(data []byte) (*Model, error) {
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, err
	}
	if f.Version != fileVersion || len(f.Heads) != NumHeads {
		return nil, fmt.Errorf("want version %d with %d heads, not version %d with %d", fileVersion, NumHeads, f.Version, len(f.Heads))
	}
	model := new(Model)
	for head, row := range f.Heads {
		if len(row) != numFeatures {
			return nil, fmt.Errorf("head %d has %d coefficients, not %d", head+1, len(row), numFeatures)
		}
		model[head] = Features(row)
	}
	return model, nil
}
