package submission

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"text/template"

	"darkchess/internal/experiment/preprocess"
	"darkchess/internal/release/pack"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.ParseFS(templateFiles, "templates/*"))

// facts is what the templates say of a zip.
type facts struct {
	edition
	GoVersion string
	Minutes   int
	// Digests holds the SHA-256 of each file in the zip that the weights program makes.
	Digests     map[string]string
	LongTrained bool
}

// describe returns the Makefile and the README of a module's zip.
func (m *module) describe(e edition) (pack.Tree, error) {
	f := facts{e, m.goVersion, preprocess.Minutes, map[string]string{}, m.files[longTrained] != nil}
	for _, name := range learnedFiles {
		if data := m.files[name]; data != nil {
			f.Digests[name] = fmt.Sprintf("%x", sha256.Sum256(data))
		}
	}
	files := pack.Tree{}
	for name, place := range map[string]string{"Makefile": "Makefile", "README.md": "src/README.md"} {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, name, f); err != nil {
			return nil, err
		}
		// A checkout with CRLF would break the Makefile.
		files[place] = bytes.ReplaceAll(text.Bytes(), []byte("\r\n"), []byte("\n"))
	}
	return files, nil
}
