package linefile

import (
	"fmt"
	"strings"
	"testing"
)

func TestEachVisitsTheLinesThatSaySomething(t *testing.T) {
	for text, want := range map[string]string{
		"a\n\n# note\n b\tc \n":                   `1:"a" 4:"b\tc" `,
		"\ufeffa\r\n\r\nb\u00a0c\r\n\x1a":         `1:"a" 3:"b c" `,
		"#\n#1":                                   `2:"#1" `,
		"a\rb\r":                                  `1:"a" 2:"b" `,
		"\xff\xfea\x00\r\x00\n\x00b\x00":          `1:"a" 2:"b" `,
		strings.Repeat("x", 2*longest) + "\nnext": `1:error 2:"next" `,
		"# caf\xe9\n\xac\xf5\nb":                  `2:error 3:"b" `,
		"":                                        "",
	} {
		got := ""
		err := Each(strings.NewReader(text), func(line Line) error {
			if line.Err != nil {
				got += fmt.Sprintf("%d:error ", line.Number)
			} else {
				got += fmt.Sprintf("%d:%q ", line.Number, line.Text)
			}
			return nil
		})
		if err != nil || got != want {
			t.Errorf("%.30q gave %s (%v), want %s", text, got, err, want)
		}
	}
}
