//go:build !race

// The tests in a browser are left out under the race detector, which would have to compile their large driver again.

package viewer

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// tab is what the tests need of a browser. Its clicks and keys are real input.
type tab interface {
	navigate(address string) error
	evaluate(script string) (string, error)
	clickAt(x, y float64) error
	typeText(keys string) error
	chooseFile(path string) error
}

// page is a tab on a viewer of its own.
type page struct {
	*testing.T
	tab
	site, runs, downloads string
	viewer                http.Handler
	// broken is a route that fails.
	broken *atomic.Value
	// loading, while it is locked, holds back the answers about positions.
	loading *sync.RWMutex
}

func newPage(t *testing.T, tab tab, downloads string) page {
	p := page{T: t, tab: tab, runs: t.TempDir(), downloads: downloads, broken: new(atomic.Value), loading: new(sync.RWMutex)}
	p.viewer = New(Options{Runs: p.runs, Seed: 1})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == p.broken.Load() {
			http.Error(w, "out of order", http.StatusServiceUnavailable)
			return
		}
		if r.URL.Path == "/api/position" {
			p.loading.RLock()
			defer p.loading.RUnlock()
		}
		p.viewer.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	p.site = server.URL
	return p
}

func findBrowser(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("DARKCHESS_NEED_BROWSER") != "" {
		t.Fatalf("none of %v is in PATH", names)
	}
	t.Skipf("the page is not tested: none of %v is in PATH", names)
	return ""
}

func (p page) open(view string) {
	p.Helper()
	check(p, p.navigate("about:blank"))
	check(p, p.navigate(p.site+"/#/"+view))
}

// reopen follows the present address, as a link to it would.
func (p page) reopen() {
	p.Helper()
	p.open(strings.TrimPrefix(p.value("location.hash"), "#/"))
}

// analyse opens a position with a short search.
func (p page) analyse(board string) {
	p.Helper()
	p.open("analyse?time=10&board=" + url.QueryEscape(board))
	p.untilText("#ply", "Start")
}

func (p page) value(script string) string {
	p.Helper()
	text, err := p.evaluate("String(" + script + ")")
	check(p, err)
	return text
}

func (p page) expect(script, want string) {
	p.Helper()
	if got := p.value(script); got != want {
		p.Errorf("%s is %q, want %q", script, got, want)
	}
}

func (p page) await(what string, holds func() bool) {
	p.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("never: %s\nThe page says:\n%s", what, p.value("document.body.innerText"))
		}
	}
}

func (p page) until(condition string) {
	p.Helper()
	p.await(condition, func() bool { return p.value("Boolean("+condition+")") == "true" })
}

// visible is a script for the first element of a kind that is shown.
func visible(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].find((element) => element.checkVisibility())", selector)
}

func (p page) untilText(selector, text string) {
	p.Helper()
	p.until(fmt.Sprintf("%s?.innerText.includes(%q)", visible(selector), text))
}

// aim is a script that returns the middle of an element, or nothing while it is hidden or a search runs.
// An answer of the server may move the element before the click lands, so it also swallows a click that misses.
const aim = `((element, selector) => {
	if (!element || document.body.innerText.includes("Searching…")) return "";
	window.missed = false;
	window.aiming?.abort();
	window.aiming = new AbortController();
	for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, (event) => {
		if (window.missed ||= !event.target.closest(selector)) event.stopImmediatePropagation(), event.preventDefault();
		if (type === "click") window.aiming.abort();
	}, { capture: true, signal: window.aiming.signal });
	element.scrollIntoView({ block: "nearest" });
	const box = element.getBoundingClientRect();
	return [box.x + box.width / 2, box.y + box.height / 2].join(" ");
})(%s, %q)`

func (p page) click(selector string) {
	p.Helper()
	p.await("a click lands on "+selector, func() bool {
		var x, y float64
		if _, err := fmt.Sscan(p.value(fmt.Sprintf(aim, visible(selector), selector)), &x, &y); err != nil {
			return false
		}
		check(p, p.clickAt(x, y))
		return p.value("window.missed") != "true"
	})
}

func (p page) press(keys string) {
	p.Helper()
	check(p, p.typeText(keys))
}

// tabTo presses Tab until it reaches an element.
func (p page) tabTo(selector string) {
	p.Helper()
	for presses := 0; p.value(fmt.Sprintf("document.activeElement.matches(%q)", selector)) != "true"; presses++ {
		if p.press("\t"); presses == 100 {
			p.Fatalf("Tab does not reach %s", selector)
		}
	}
}

func (p page) choose(name, value string) {
	p.Helper()
	menu := visible("[name=" + name + "]")
	p.until(menu)
	p.value(fmt.Sprintf(`(menu => { menu.value = %q; menu.dispatchEvent(new Event("change")) })(%s)`, value, menu))
}

// enter replaces the text in Analyse's box.
func (p page) enter(text string) {
	p.Helper()
	p.click("textarea")
	p.value(fmt.Sprintf(`document.activeElement.select(), document.execCommand("insertText", false, %q)`, text))
}

const typed = `document.querySelector("textarea").value`

func square(name string) string { return fmt.Sprintf("[data-square=%s]", name) }

func (p page) untilSquare(name, holds string) {
	p.Helper()
	p.until(fmt.Sprintf(`%s?.ariaLabel === "%s, %s"`, visible(square(name)), name, holds))
}

// move plays moves such as "a1-a2" by clicking.
func (p page) move(moves string) {
	p.Helper()
	for move := range strings.FieldsSeq(moves) {
		from, to, _ := strings.Cut(move, "-")
		p.click(square(from) + ".movable")
		p.click(square(to) + ".target")
		p.untilText("#ply", move)
	}
}

// save clicks a button, and moves the file that the browser then writes out of the way of the next.
func (p page) save(selector, name string) (path string) {
	p.Helper()
	p.click(selector)
	downloaded := filepath.Join(p.downloads, name)
	p.await(name+" is saved", func() bool {
		info, err := os.Stat(downloaded)
		return err == nil && info.Size() > 0
	})
	path = filepath.Join(p.TempDir(), name)
	check(p, os.Rename(downloaded, path))
	return path
}
