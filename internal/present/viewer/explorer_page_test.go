//go:build !race

package viewer

import (
	"encoding/xml"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

func (p page) explore(board, more string) {
	p.Helper()
	p.open("tree?board=" + url.QueryEscape(board) + "&" + more)
	p.untilSearched()
}

func (p page) untilSearched() {
	p.Helper()
	p.until(visible(".outline tr") + ` && !document.body.innerText.includes("Searching…")`)
}

func row(path string) string { return fmt.Sprintf(".outline [data-path=%q]", path) }

func exploreByKeys(p page) {
	served := ask[treeView](p, New(Options{}), "/api/tree", treeBody(p, fullBoard, treeRequest{Iterations: 1000}))
	best := served.Root.Children[0]
	p.analyse(fullBoard)
	p.tabTo("#to-tree")
	p.press(kb.Enter)
	p.untilText(".summary", "1,000 iterations")
	p.tabTo(".outline tr")
	p.press(kb.ArrowDown)
	p.untilText("#node", "black to move after "+best.Move)
	p.untilSquare(best.Move[:2], "empty")
	figures := strings.ReplaceAll(fmt.Sprintf("%+.3f,%.3f", best.Mean, best.Prior), "-", "−")
	p.expect(`[...document.activeElement.cells].slice(1, 4).map((cell) => cell.innerText)`, fmt.Sprint(best.Visits, ",", figures))
	p.expect(`document.querySelectorAll(".outline tbody tr").length`, fmt.Sprint(1+len(served.Root.Children)))

	p.press(kb.ArrowRight)
	p.until(`document.activeElement.ariaExpanded === "true"`)
	p.press(kb.ArrowRight)
	p.expect("document.activeElement.ariaLevel", "3")
	const shown = `document.querySelector(".outline").innerText + document.querySelector("#node").innerText`
	before := p.value(shown)
	p.reopen()
	p.untilSearched()
	p.expect(shown, before)
	p.tabTo(".outline tr")
	p.press(kb.ArrowLeft + kb.ArrowLeft)
	p.until(`!document.querySelector("[aria-level='3']") && !location.hash.includes("open-a")`)

	p.value(`document.querySelector("#restart").focus()`)
	p.press(kb.Enter)
	p.untilText(".admitted", "the first child of root")
	p.press(kb.Tab + kb.Tab + kb.Enter + kb.Enter)
	p.untilText(".iteration", "Iteration 3")
	p.untilText(".iteration td.number", "2 → 3")
	p.untilText(".found", "for red, from the evaluation")
	p.expect(`document.querySelector(".traced[aria-selected=true] .move").innerText === document.querySelector(".selected-path").innerText`, "true")
	p.press(kb.Tab + kb.Enter + kb.Tab + kb.Enter)
	p.untilText(".summary", "1,013 iterations")
	p.choose("preset", "tournament") // whose best move changes on the way
	p.untilText("#pane-a code", "--preset tournament")
	p.untilSearched()
	p.expect(`[document.querySelectorAll(".history polyline").length, document.querySelector(".history .turn") !== null]`, "10,true")
	p.expect(`performance.getEntriesByType("resource").every(({ name }) => name.startsWith(location.origin))`, "true")
}

func compareSettings(p page) {
	p.explore(fullBoard, "n=200&seed=5")
	p.click("#compare")
	p.until(visible("#pane-b .outline tr"))
	const agree = `new Set([...document.querySelectorAll(".outline")].map((outline) => outline.innerText)).size === 1`
	p.expect(agree, "true")
	p.click("#pane-b [name=uct]")
	p.untilText("#pane-b code", "--seed 5 --iterations 200 --memory 128 --preset default --uct off")
	p.untilText("#pane-b .idle-notes", "c has no effect while uct is off")
	p.expect(agree, "false")
	p.choose("c", "11")
	p.untilText("#pane-a .notice", "from 0 to 10")
	p.choose("preset", "classic")
	p.untilText("#pane-a code", "--preset classic")

	const both = `[...document.querySelectorAll(".results")].map((results) => results.innerText)`
	before := p.value(both)
	p.reopen()
	p.until(visible("#pane-b .outline tr"))
	p.untilSearched()
	p.expect(both, before)
	p.expect(`[...document.querySelectorAll("[name=uct]")].map((box) => box.checked)`, "true,false")

	p.choose("iterations", "1,000,000")
	p.untilText("#pane-a .notice", "from 1 to 200000 iterations")
	p.expect(visible(".outline"), "undefined")
}

func exploreChance(p page) {
	p.explore("Kk--------------X-----------X--- r\n0 0 0 1 0 0 0 0 0 0 0 0 0 1", "n=50&a="+url.QueryEscape("preset=classic c=5"))
	p.click(row("a1-a1") + ".chance")
	p.click(row("a1-a1.R") + ".outcome")
	p.untilSquare("a1", "red rook")
	p.untilText(row("a1-a1.R"), "0.500")
	p.until(visible(row("a1-a1.R.a4-a4")))

	data, err := os.ReadFile(p.save(".save-tree", "tree.svg"))
	check(p, err)
	var picture struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
		Labels  []string `xml:"g>text"`
	}
	check(p, xml.Unmarshal(data, &picture))
	if text := strings.Join(picture.Labels, "\n"); !strings.Contains(text, "flip a1 · chance") || !strings.Contains(text, "red rook") || !strings.Contains(text, "visits 400,") {
		p.Errorf("the picture says:\n%s", text)
	}

	p.explore("---g---r-------n---------G--KR-- r", "n=600&open-a=b2-b3.d8-c8+a1-a2.d8-c8+b2-c2.d5-d4+b1-c1.d5-d4")
	p.untilText(".outline .tag.transposed", "shared")
}
