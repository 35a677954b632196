//go:build unix

package manual

import (
	"strings"
	"testing"
)

func TestTheCommandsOfEveryPageRun(t *testing.T) {
	t.Parallel()
	programs := install(t)
	for _, p := range readManual(t) {
		t.Run(p.path, func(t *testing.T) {
			t.Parallel()
			if err := follow(t, programs, p); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAWrongCommandIsNoticed(t *testing.T) {
	t.Parallel()
	programs := install(t)
	for markdown, want := range map[string]string{
		"```sh\nfrobnicate\n```":                                   "no rule for frobnicate",
		"    frobnicate --hard":                                    "no rule for frobnicate",
		"    $ bin/experiments perft --depht 1\n    27":            "unknown flag: --depht",
		"```sh\nbin/experiments verify missing.txt | cat\n```":     "missing.txt",
		"```sh\nbin/experiments sweep --vary see=1,2\n```":         `"see"`,
		"```sh\nbin/experiments match --games 20 --deals 10\n```":  "not both",
		"```sh\nbin/experiments worker --nats URL --idel 1m\n```":  "no flag --idel",
		"```toml\n# a.toml\n```\n`bin/experiments study a.toml`":   "no kind is given",
		"Give `sweep --verify N`.":                                 "no flag --verify",
		"Run `experiments analyse`.":                               "unknown command",
		"Run `go test -run Nonesuch ./cdc`.":                       "no test matches",
		"Run `go doc ./internal/referee/journal Nonesuch` for it.": "Nonesuch",
	} {
		t.Run(want, func(t *testing.T) {
			err := follow(t, programs, parsePage("page.md", []byte(markdown)))
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q gives %v", markdown, err)
			}
		})
	}
}
