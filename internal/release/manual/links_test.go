package manual

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, p := range append(readManual(t), readPage(t, "CHANGELOG.md")) {
		for _, link := range p.links {
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := filepath.Join(filepath.Dir(p.path), cmp.Or(file, filepath.Base(p.path)))
			if _, err := os.Stat(filepath.Join(project, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", p.path, link)
			} else if anchor != "" && !slices.Contains(readPage(t, target).anchors, anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", p.path, link)
			}
		}
	}
}
