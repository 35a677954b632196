package arena

import (
	"slices"
	"testing"
)

func TestAValueStaysOneWordOfTheCommand(t *testing.T) {
	const value = `my "book"; $(x) {n}`
	e := Engine{words: []string{"./mine", "{book}", "--n={n}{n}", "${n}", `{"n":1}`, "{other}"}}
	got := e.commandFor(Player{Flags: []string{"--n", "1", "--book", value, "--n", "2"}}, Job{Rules: "hw2"}, 1)
	if want := []string{"./mine", value, "--n=22", "${n}", `{"n":1}`, "{other}"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASettingHasOneSpelling(t *testing.T) {
	e := Engine{Command: "agent --playouts 9 --time=1s --depth {d}", Program: "darkchess-agent"}
	got := e.Setting([]string{"--preset", "classic", "--c", "1", "--d", "2", "--weights", "", "--c", "3", "--preset", "default"})
	if want := []string{"agent", "--depth", "2", "--c", "3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
