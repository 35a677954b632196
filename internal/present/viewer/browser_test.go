package viewer

import (
	"context"
	"fmt"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// page is a tab of headless Chromium on a viewer.
type page struct {
	*testing.T
	tab  context.Context
	site string
}

func startBrowser(t *testing.T) context.Context {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	at := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if at < 0 {
		if os.Getenv("DARKCHESS_NEED_BROWSER") != "" {
			t.Fatalf("none of %v is in PATH", names)
		}
		t.Skipf("the page is not tested: none of %v is in PATH", names)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[at]), chromedp.NoSandbox, chromedp.DisableGPU,
		chromedp.WindowSize(1200, 900), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	check(t, chromedp.Do(browser))
	return browser
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	check(p, chromedp.Do(p.tab, steps...))
}

func (p page) open(view string) {
	p.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.site+"/#/"+view))
}

func (p page) click(selector string) {
	p.Helper()
	p.until(fmt.Sprintf("document.querySelector(%q)", selector))
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p page) value(script string) string {
	p.Helper()
	text, err := chromedp.Run(p.tab, chromedp.Evaluate[string]("String("+script+")"))
	check(p, err)
	return text
}

func (p page) until(condition string) {
	p.Helper()
	for deadline := time.Now().Add(30 * time.Second); p.value("Boolean("+condition+")") != "true"; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("never: %s\nThe page says:\n%s", condition, p.value("document.body.innerText"))
		}
	}
}

func (p page) untilText(selector, text string) {
	p.Helper()
	p.until(fmt.Sprintf("document.querySelector(%q)?.innerText.includes(%q)", selector, text))
}

func (p page) choose(name, value string) {
	p.Helper()
	p.value(fmt.Sprintf(`(menu => { menu.value = %q; menu.dispatchEvent(new Event("change")) })(document.querySelector("[name=%s]"))`, value, name))
}

func square(name string) string { return fmt.Sprintf("[data-square=%s]", name) }

func TestInABrowser(t *testing.T) {
	browser, runs := startBrowser(t), t.TempDir()
	server := httptest.NewServer(New(Options{Runs: runs, Seed: 1}))
	t.Cleanup(server.Close)
	for name, test := range map[string]func(page){
		"a run and a replay": func(p page) { followARun(p, filepath.Join(runs, "match")) },
		"a dropped record":   dropARecord, "analysis": analyseAnEnding, "a whole game": playToTheEnd, "two people": playEachOther,
	} {
		t.Run(name, func(t *testing.T) {
			tab, closeTab := chromedp.NewContext(browser)
			defer closeTab()
			test(page{t, tab, server.URL})
		})
	}
}

func followARun(p page, folder string) {
	playRun(p, folder, "match", 2, "")
	p.open("runs")
	p.click("td a")
	p.untilText("#summary", hostileName+" · baseline; 4 games")
	results := playRun(p, folder, "match", 10, "")
	p.untilText("#matching", "of 20")
	p.choose("board", "03")
	p.untilText("#matching", "of 2")
	p.until(`document.querySelectorAll("#games a").length === 2`)
	p.click("#games a")
	p.untilText("#ply", "Start")
	p.untilText("h1", hostileName)
	if got := p.value(`[document.title, document.querySelectorAll("main script, main img").length]`); got != "darkchess,0" {
		p.Errorf("a name became markup: %s", got)
	}
	game, err := randomGame(p.Context(), results[4].Job)
	check(p, err)
	p.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft))
	second := fmt.Sprintf("Ply 2 of %d: %s", len(game.Plies), game.Plies[1].Move)
	p.untilText("#ply", second)
	p.open(strings.TrimPrefix(p.value("location.hash"), "#/"))
	p.untilText("#ply", second)
	if got := p.value(`[".board .piece", ".tray .piece"].map((kind) => document.querySelectorAll(kind).length)`); got != "30,2" {
		p.Errorf("after two captures, the pieces on the board and off it are %s", got)
	}
	p.do(chromedp.KeyEvent(kb.End))
	p.untilText("#ply", fmt.Sprint("Ply ", len(game.Plies)))
}

func dropARecord(p page) {
	p.open("replay")
	p.until(`document.querySelector(".drop")`)
	drop := func(text string) {
		p.value(fmt.Sprintf(`(files => { files.items.add(new File([%q], "game.txt")); dispatchEvent(new DragEvent("drop", { dataTransfer: files })) })(new DataTransfer())`, text))
	}
	drop("K G M")
	p.untilText("#error", "game.txt:")
	drop("INITIAL\r\n* 5:37pm Jan 18, 2022\r\n* one vs two\r\n* 1 2 2 2 2 2 5 1 2 2 2 2 2 5\r\n" + strings.Repeat("* X X X X\r\n", 8) + "* first 1\r\n* time 900\r\n* 1. b2(g) b3(R)\r\n* 2. b2-b3\r\n")
	p.untilText("h1 .black", "one")
	p.do(chromedp.KeyEvent(kb.End))
	p.until(`document.querySelector("[data-square=b3]").ariaLabel === "b3, black guard" && document.querySelector("#error").hidden`)
	if p.value(`document.querySelector("#letters").checked`) == "false" {
		p.untilText(square("b3"), "士")
		p.click("#letters")
	}
	p.untilText(square("b3"), "g")
}

func analyseAnEnding(p page) {
	p.open("analyse?board=" + url.QueryEscape(strings.Repeat("----", 5)+"-G------m--- r"))
	p.untilText("#verdict", "red wins")
	p.untilText("#line", "b3-b2")
	p.untilText("#analysis tbody", "proven")
	p.until(`document.querySelector(".board .arrow.best")`)
	p.click(square("b3"))
	p.click(square("b2"))
	p.until(`document.querySelector("#line")?.innerText.startsWith("a1-")`)

	p.value(`HTMLAnchorElement.prototype.click = () => {}, URL.createObjectURL = (blob) => blob.text().then((text) => window.saved = text)`)
	p.click("#save")
	p.until(`window.saved?.includes("2 - G - -") && saved.includes("black to move")`)
}

func playToTheEnd(p page) {
	p.open("play")
	p.until(`document.querySelector("#new")`)
	p.choose("seat", "second")
	p.choose("time", "10")
	p.click("#new")
	const status = `document.querySelector("#status")?.dataset`
	for ply := 1; ; ply += 2 {
		p.until(fmt.Sprintf(`%s?.state === "over" || %[1]s?.state === "yours" && %[1]s.plies === "%d"`, status, ply))
		if p.value(status+".state") == "over" {
			break
		}
		// The first flip that is offered, or else the first move.
		p.value(`(document.querySelector(".movable:has(.covered)") ?? document.querySelector(".movable")).click(), document.querySelector(".target")?.click()`)
	}
	p.untilText("#status", "Red scores")
	p.click("#undo")
	p.untilText("#status", "Your move")
}

func playEachOther(p page) {
	p.open("play?opponent=person&board=" + url.QueryEscape(strings.Repeat("----", 7)+"G-m- r"))
	p.untilText("#status", "Choose a piece")
	p.click(square("a1"))
	if got := p.value(`[...document.querySelectorAll(".target")].map((cell) => cell.dataset.square)`); got != "a2,b1" {
		p.Errorf("the guard is offered %s", got)
	}
	for ply, move := range []string{"a2", "c1 b1", "a2 b2", "b1 a1"} {
		for name := range strings.FieldsSeq(move) {
			p.click(square(name))
		}
		p.untilText("#quiet", fmt.Sprint(ply+1, " of 60"))
	}
	p.click("#undo")
	p.untilText("#quiet", "3 of 60")
}
