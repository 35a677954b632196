package printable

import "testing"

func TestOnlyTextThatDoesNotPrintIsQuoted(t *testing.T) {
	for text, want := range map[string]string{`my "棋" \1`: `my "棋" \1`, "a\tb\n": `"a\tb\n"`, "\x1b[2J": `"\x1b[2J"`} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %s, want %s", text, got, want)
		}
	}
}
