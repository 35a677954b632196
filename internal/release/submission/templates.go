package submission

import (
	_ "embed" // for the templates
	"strings"
)

var (
	//go:embed templates/Makefile
	makefile string
	//go:embed templates/README.md
	readme string
)

// fillIn also undoes a checkout with CRLF, which would break the Makefile.
func (l layout) fillIn(template, goVersion string) []byte {
	return []byte(strings.NewReplacer("@GO_VERSION@", goVersion, "@PROGRAM@", l.program, "@START@", l.start, "\r\n", "\n").Replace(template))
}
