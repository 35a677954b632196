package summary

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/textfile"
)

// Read reads a summary and checks that it holds the results that its kind promises.
func Read(path string) (Summary, error) {
	const maxMB = 256
	text, err := textfile.ReadFile(path, maxMB)
	if err != nil {
		return Summary{}, err
	}
	var s Summary
	// A later version may have changed the other fields' types, so it is told first.
	err = json.Unmarshal([]byte(text), &s)
	if s.Version > Version || err == nil && s.Version < 1 {
		return Summary{}, fmt.Errorf("%s has format version %d; this build reads version %d", path, s.Version, Version)
	}
	if err != nil {
		return Summary{}, fmt.Errorf("%s is not a summary: %w", path, err)
	}
	if err := s.check(); err != nil {
		return Summary{}, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Write stores a summary, making its folder if need be. A failed write leaves
// an earlier file as it was.
func Write(path string, s Summary) error {
	s.Version = Version
	if err := s.check(); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	data, err := json.MarshalIndent(s, "", " ")
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomicfile.Write(path, append(data, '\n'))
}

func (s Summary) check() error {
	present, known := map[Kind]bool{
		KindMatch:      s.Match != nil,
		KindSweep:      s.Sweep != nil,
		KindAblation:   s.Ablation != nil,
		KindGenerators: s.Generators != nil,
		KindSPRT:       s.SPRT != nil,
		KindTune:       s.Tune != nil,
		KindPerfect:    s.Perfect != nil,
	}[s.Kind]
	switch {
	case !known:
		return fmt.Errorf("unknown kind of summary %q", s.Kind)
	case !present:
		return fmt.Errorf("the %s results are missing", s.Kind)
	case s.Kind == KindSweep:
		return s.Sweep.check()
	}
	return nil
}

func (s *Sweep) check() error {
	if len(s.Axes) != 1 && len(s.Axes) != 2 {
		return fmt.Errorf("a sweep has one axis or two, not %d", len(s.Axes))
	}
	points := 1
	for _, axis := range s.Axes {
		points *= len(axis.Values)
	}
	if len(s.Points) != points || s.Best < 0 || s.Best >= points {
		return errors.New("the sweep's points do not match its axes")
	}
	return nil
}

// CommandName joins a command's words with every path cut to its last element,
// so that a summary tells nothing of the folders of the machine that made it.
func CommandName(words []string) string {
	short := make([]string, len(words))
	for i, word := range words {
		flag, value := "", word
		if at := strings.IndexByte(word, '='); at >= 0 && strings.HasPrefix(word, "-") {
			flag, value = word[:at+1], word[at+1:]
		}
		short[i] = flag + value[strings.LastIndexAny(value, `/\`)+1:]
	}
	return strings.Join(short, " ")
}
