package textfile

import (
	"strings"
	"testing"
)

func TestAMarkChoosesTheEncodingAndLinesEndInLF(t *testing.T) {
	for _, saved := range []string{
		"a\n紅", "a\r紅", "\ufeffa\r\n紅", "\xff\xfea\x00\r\x00\n\x00\x05\x7d", "\xfe\xff\x00a\x00\n\x7d\x05",
	} {
		if got, err := Read("in", strings.NewReader(saved), 1); got != "a\n紅" {
			t.Errorf("%q gave %q (%v)", saved, got, err)
		}
	}
}

func TestOtherEncodingsAndLargeFilesAreRefused(t *testing.T) {
	for saved, want := range map[string]string{
		"a\r\n\xac\xf5":              "in:2: this is not UTF-8 text: save the file as UTF-8",
		"a\x00\n\x00":                "in:1: this is not UTF-8",
		strings.Repeat("a", 1<<20+1): "in is over 1 MB",
	} {
		if _, err := Read("in", strings.NewReader(saved), 1); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.10q: got %v, want %s", saved, err, want)
		}
	}
}
