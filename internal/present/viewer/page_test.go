//go:build !race

package viewer

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
)

func TestInChromium(t *testing.T) {
	t.Parallel()
	runPages(t, startChromium(t), map[string]func(page){
		"a run is followed and a game replayed": followARun,
		"a filter and the scrolling stay":       returnFromAGame,
		"tables are the commands'":              compareTables,
		"costly plies are marked":               markCostlyPlies,
		"side games replay":                     replaySideGames,
		"a dropped record opens":                dropARecord,
		"errors stay and name their cause":      keepErrors,
		"a failed search says so":               failASearch,
		"an ending is analysed":                 analyseAnEnding,
		"a draw is no win":                      stopAtADraw,
		"the typed board is saved":              saveTheTypedBoard,
		"typed text and the line stay":          keepWork,
		"text typed during a load stays":        typeDuringALoad,
		"a placed position is played":           placePieces,
		"a whole game is played":                playToTheEnd,
		"a game stays, and is saved and opened": saveAGame,
		"keys move over the board":              steerByKeys,
		"the shown board is saved":              saveTheShownBoard,
		"a record's rules can be chosen":        chooseARecordsRules,
		"state stays with its page":             leaveStateBehind,
		"the placer's errors speak of pieces":   explainThePlacersErrors,
		"the focus is not lost":                 keepTheFocus,
		"runs are found and told apart":         tellRunsApart,
		"a tournament names its winners":        nameWinners,
		"the tree is explored by keys":          exploreByKeys,
		"two settings are compared":             compareSettings,
		"chance is explored and drawn":          exploreChance,
		"a phone keeps the board in view":       keepTheBoardInView,
		"a phone has large targets":             fitAPhone,
	})
}

func TestInFirefox(t *testing.T) {
	t.Parallel()
	runPages(t, startFirefox(t), map[string]func(page){
		"the typed board is saved":              saveTheTypedBoard,
		"a game stays, and is saved and opened": saveAGame,
		"chance is explored and drawn":          exploreChance,
	})
}

func runPages(t *testing.T, newTab func(*testing.T) page, tests map[string]func(page)) {
	for name, test := range tests {
		t.Run(name, func(t *testing.T) { test(newTab(t)) })
	}
}

const other = "K------------------------------p b"

func (p page) file(name, text string) string {
	path := filepath.Join(p.TempDir(), name)
	check(p, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (p page) expectBoard(path, want string) record.Record {
	p.Helper()
	read, err := record.ReadFile(path, cdc.HW2)
	check(p, err)
	if got := read.Game.Position().String(); got != want {
		p.Errorf("saved %s, want %s", got, want)
	}
	return read
}

func followARun(p page) {
	folder := filepath.Join(p.runs, "match")
	playRun(p, folder, 2)
	p.open("runs")
	p.click("td a")
	p.untilText("#summary", hostileName+" · baseline; 4 games")
	p.value(`(window.menu = document.querySelector("[name=board]")).focus()`)
	results := playRun(p, folder, 10)
	p.untilText("#matching", "of 20")
	p.untilText("#progress", "Stopped after 20 of at most 10,000")
	p.expect(`[document.activeElement === menu, menu.options.length]`, "true,11")
	p.choose("board", "03")
	p.until(`document.querySelectorAll("#games a").length === 2`)
	p.click("#games a")
	p.untilText("#ply", "Start")
	p.untilText("h1", hostileName)
	p.expect(`[document.title, document.querySelectorAll("main script, main img").length]`, "darkchess,0")
	game, err := randomGame(p.Context(), results[4].Job)
	check(p, err)
	p.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	second := fmt.Sprintf("Ply 2 of %d: %s", len(game.Plies), game.Plies[1].Move)
	p.untilText("#ply", second)
	p.reopen()
	p.untilText("#ply", second)
	p.expect(`[".board .piece", ".tray .piece"].map((kind) => document.querySelectorAll(kind).length)`, "30,2")
	p.press(kb.End)
	p.untilText("#ply", fmt.Sprint("Ply ", len(game.Plies)))
}

func returnFromAGame(p page) {
	playRun(p, p.runs, 20)
	p.open("run?run=.")
	p.choose("result", "not won")
	p.until(`!document.querySelector("#games .win")`)
	const lastGame = "#games tbody tr:last-child a"
	p.value(visible(lastGame) + `.scrollIntoView({ block: "center" })`)
	scrolled := p.value("scrollY")
	if scrolled == "0" {
		p.Fatal("the page is too short to scroll")
	}
	for _, goBack := range []func(){func() { p.click("#back") }, func() { p.value("history.back()") }} {
		p.click(lastGame)
		p.untilText("#ply", "Start")
		goBack()
		p.until(`document.querySelector("[name=result]")?.value === "not won" && scrollY === ` + scrolled)
	}
}

func replaySideGames(p page) {
	for game, want := range map[string]struct{ moves, stones string }{
		"connect4": {"4 4 5", "2,1,0,1"}, "gomoku": {"h8 i9 a15", "0,2,1,1"}, "checkers": {"11-15 22-18 15x22", "12,11,0,3"},
	} {
		playSideGame(p, filepath.Join(p.runs, game), game, want.moves)
		p.open("run?run=" + game)
		p.click("#games a")
		p.untilText("#ply", "Start")
		p.press(kb.End)
		p.untilText("#ply", "Ply 3 of 3")
		p.expect(`[".stone.red", ".stone.black", ".stone.white", ".changed"].map((kind) => document.querySelectorAll(kind).length)`, want.stones)
	}
	p.value(`void import("./sidegames.js").then(({ SideBoard }) => {
		const board = new SideBoard("constructor", ["red", "blue"]);
		board.show("2 R1  . <b>\n1  . B2  .\n   a  B\nThe die is cast now.\n", "2  . R1 <b>\n1  . B2  .\n   a  B\n");
		document.querySelector("main").replaceChildren(board.element);
	})`)
	p.until(visible(".any"))
	p.expect(`[...document.querySelectorAll(".stone")].map((stone) => stone.getAttribute("fill"))`, "red,blue")
	p.expect(`[...document.querySelectorAll(".changed")].map((ring) => ring.cx.baseVal.value)`, "1.5,2.5")
	p.expect(`[...document.querySelectorAll(".any text")].map((text) => text.textContent)`, "2,1,<b>,1,2,a,B,The die is cast now.")
}

func dropARecord(p page) {
	p.open("replay")
	p.until(visible(".drop"))
	p.drop(p.file("game.txt", "K G M"))
	p.untilText("#file-error", "game.txt:")
	p.drop(p.file("game.txt", "INITIAL\r\n* 5:37pm Jan 18, 2022\r\n* one vs two\r\n* 1 2 2 2 2 2 5 1 2 2 2 2 2 5\r\n"+
		strings.Repeat("* X X X X\r\n", 8)+"* first 1\r\n* time 900\r\n* 1. b2(g) b3(R)\r\n* 2. b2-b3\r\n"))
	p.untilText("h1 .black", "one")
	p.press(kb.End)
	p.untilSquare("b3", "black guard")
	p.expect(visible(".notice"), "undefined")
	if p.value(`document.querySelector("#letters").checked`) == "false" {
		p.untilText(square("b3"), "士")
		p.click("#letters")
	}
	p.untilText(square("b3"), "g")
}

func markCostlyPlies(p page) {
	p.open("replay")
	p.until(visible(".drop"))
	// Red's pawn could take the king, which takes red's guard instead.
	p.drop(p.file("game.txt", "---m-----------------kP-G------- r\na2-a3 b3-a3\n"))
	p.click(".plies .costly")
	p.untilText("#ply", "Ply 1 of 2")
	p.untilText("#last-mistake", "c3-b3 beats a2-a3")
	const arrows = `[".arrow.best", ".arrow.played"].map((kind) => document.querySelectorAll(kind).length)`
	p.expect(arrows, "0,0")
	p.untilText("#mistakes button", "1. a2-a3")
	p.click("#mistakes button")
	p.untilText("#better", "c3-b3")
	p.untilSquare("a2", "red guard")
	p.expect(arrows, "1,1")
}

func keepErrors(p page) {
	p.open("runs")
	p.untilText("main", "no runs yet")
	p.drop(p.runs)
	p.untilText("#file-error", "is a folder")
	playRun(p, filepath.Join(p.runs, "later"), 1)
	p.untilText("main", "later")
	p.untilText("#file-error", "is a folder")

	p.analyse(wonEnding)
	p.enter(strings.Replace(p.value(typed), "7 - - - -", "7 - Q - -", 1))
	p.click("#load")
	const cause = "at “7 - Q - -”: 'Q' is not a piece"
	p.untilText("#text-error", cause)
	p.move("a1-a2")
	p.untilText("#verdict", "red wins")
	p.untilText("#text-error", cause)
}

func failASearch(p page) {
	p.broken.Store("/api/analyse")
	p.analyse(wonEnding)
	p.untilText("#search-error", "out of order")
	p.expect(`document.body.innerText.includes("Searching")`, "false")
	p.broken.Store("/api/reply")
	p.click("#search-error button")
	p.untilText("#verdict", "red wins")

	p.click("#play")
	p.untilText("#status", "Your move")
	p.move("a1-a2")
	p.untilText("#reply-error", "out of order")
	p.untilText("#status", "has not moved")
	p.broken.Store("")
	p.click("#reply-error button")
	p.untilText("#ply", "Ply 2 of 2")
}

func analyseAnEnding(p page) {
	p.open("analyse?board=" + url.QueryEscape(strings.Repeat("----", 5)+"-G------m--- r"))
	p.untilText("#verdict", "red wins")
	p.untilText("#line", "b3-b2")
	p.untilText("#analysis tbody", "proven")
	p.until(visible(".board .arrow.best"))
	p.move("b3-b2")
	p.until(`document.querySelector("#line")?.innerText.startsWith("a1-")`)

	p.analyse("mG--------------------------K--- b")
	p.untilText("#verdict", "red wins")
}

func stopAtADraw(p page) {
	for game, want := range map[string]string{
		"plies=" + url.QueryEscape(strings.TrimSpace(shuffle+shuffle)):     "A draw, by repetition",
		"rules=hw2:4&plies=" + url.QueryEscape(strings.TrimSpace(shuffle)): "A draw, too long",
	} {
		p.open("analyse?time=10&board=" + url.QueryEscape(wonEnding) + "&" + game)
		p.untilText("#result", want)
		p.untilText("#analysis", "The game is over")
		p.expect(`[document.querySelectorAll(".movable").length, document.body.innerText.includes("wins")]`, "0,false")
		p.press(kb.ArrowLeft)
		p.untilText("#verdict", "a draw")
	}
}

func saveTheTypedBoard(p page) {
	p.analyse(wonEnding)
	p.move("b2-b3")
	p.expectBoard(p.save("#save", "board.txt"), "---g-----------------G------K--- b")
	p.enter("KK" + other[2:])
	p.click("#save-typed")
	p.untilText("#text-error", "2 red kings")
	p.enter(other)
	saved := p.save("#save-typed", "board.txt") // a file of the refused text would be found first
	p.expectBoard(saved, other)
	p.untilSquare("d1", "black pawn")

	p.open("replay")
	p.until(visible(".drop"))
	check(p, p.chooseFile(saved))
	p.untilSquare("a8", "red king")
}

func keepWork(p page) {
	p.analyse(wonEnding)
	p.move("a1-a2 d8-d7")
	p.enter(p.value(typed) + "\n# a remark")
	p.click("#load")
	p.until(`!` + typed + `.includes("remark")`)
	p.untilText("#ply", "Ply 2 of 2")

	p.enter("half a thought")
	p.move("a2-a3")
	p.choose("rules", "final2016")
	p.untilText("#quiet", "3 of 30")
	p.click(`[aria-label="First ply"]`)
	p.untilSquare("a1", "red king")
	p.click("nav [data-views=play]")
	p.untilText("h1", "Play")
	p.click("nav [data-views~=analyse]")
	p.untilText("h1", "Analyse")
	p.click(`[aria-label="Last ply"]`)
	p.untilText("#ply", "Ply 3 of 3")
	p.expect(typed, "half a thought")

	p.choose("start", "07")
	p.until(`document.querySelectorAll(".game:not([hidden]) .board .piece").length === 32`)
	p.value("history.back()")
	p.untilText("#ply", "Ply 3 of 3")

	p.enter("INITIAL (rules olympiad)\n" + wonEnding + "\na1-a2")
	p.click("#load")
	p.untilText("#quiet", "1 of 180")
	p.expect(`document.querySelector("[name=rules]").value`, "olympiad")
}

func typeDuringALoad(p page) {
	p.analyse(wonEnding)
	p.enter(other)
	func() {
		p.loading.Lock()
		defer p.loading.Unlock()
		p.click("#load")
		p.enter("the next thought")
	}()
	p.untilSquare("d1", "black pawn")
	p.expect(typed, "the next thought")
}

func placePieces(p page) {
	p.analyse(wonEnding)
	p.click("#place")
	p.click("#clear")
	for _, placed := range []string{"Ga1", "Kd8", "Kd7", "Xc5", "mb1"} {
		p.click(fmt.Sprintf("[data-piece=%s]", placed[:1]))
		p.click(square(placed[1:]))
	}
	p.click("[name=hidden]")
	p.press("p")
	p.click("#placed")
	p.untilText("#place-error", "2 red kings")
	p.click("[data-piece=K]")
	p.click(square("d7"))
	p.expectBoard(p.save("#save-placed", "board.txt"), "---K----------X-------------Gm-- r")
	p.click("#placed")
	p.click("#play")
	p.untilText("#own", "red")
	p.move("a1-b1")
	p.until(`document.querySelector("#status").dataset.plies === "2"`)
	p.untilSquare("c5", "black pawn")
}

func playToTheEnd(p page) {
	p.open("play")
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

	p.open("play?board=" + url.QueryEscape(strings.Repeat("----", 7)+"gM-- b"))
	p.untilText("#own", "black")
	p.move("a1-b1")
	p.untilText("#status", "You win")
}

func saveAGame(p page) {
	p.open("play?opponent=person&board=" + url.QueryEscape(strings.Repeat("----", 7)+"G-m- r"))
	p.click(square("a1"))
	p.expect(`[...document.querySelectorAll(".target")].map((cell) => cell.dataset.square)`, "a2,b1")
	p.click(square("a1"))
	p.move("a1-a2 c1-b1 a2-b2 b1-a1")
	p.click("#undo")
	p.untilText("#quiet", "3 of 60")
	p.click(".plies button")
	p.untilText("#ply", "Ply 1 of 3")
	p.click("nav [data-views~=runs]")
	p.untilText("h1", "Runs")
	p.click("nav [data-views=play]")
	p.click(`[aria-label="Last ply"]`)
	p.untilText("#ply", "Ply 3 of 3")
	p.move("b1-c1")

	saved := p.save("#save-game", "game.txt")
	if plies := p.expectBoard(saved, strings.Repeat("----", 6)+"-G----m- r").Game.Len(); plies != 4 {
		p.Errorf("%d plies are saved, want 4", plies)
	}
	p.click("#replay")
	p.untilText("h1", "person against person")
	p.open("replay")
	p.until(visible(".drop"))
	check(p, p.chooseFile(saved))
	p.click(`[aria-label="Last ply"]`)
	p.untilText("#ply", "Ply 4 of 4: b1-c1")
}

func steerByKeys(p page) {
	const focused = "document.activeElement.dataset.square"
	p.open("play?opponent=person&board=" + url.QueryEscape(other))
	p.until(visible(".board"))
	p.value(`document.querySelector("#letters").focus()`)
	p.press(kb.Tab + strings.Repeat(kb.ArrowDown, 9) + strings.Repeat(kb.ArrowRight, 3) + kb.Enter)
	p.expect(`[`+focused+`, document.querySelectorAll(".target").length]`, "d1,2")
	p.press(kb.Escape)
	p.expect(`document.querySelectorAll(".selected, .target").length`, "0")
	p.press(kb.Enter + kb.ArrowLeft + kb.Enter)
	p.untilText("#ply", "d1-c1")
	p.press(kb.ArrowLeft)
	p.expect(focused, "b1")
	p.press(kb.Tab)
	p.expect(focused, "undefined")
	p.untilText("#ply", "d1-c1")
}

func fitAPhone(p page) {
	playRun(p, p.runs, 2)
	p.resize(360, 640)
	for view, ready := range map[string]string{
		"runs": "td a", "run?run=.": "#games a", "replay?run=.&game=0001a": ".plies button", "analyse?time=10": "#analysis td", "play": "#new", "tree?n=9&step=1": ".outline tr",
	} {
		p.open(view)
		p.until(visible(ready))
		p.expect(`[...document.querySelectorAll("a, button, select, .switch")].filter((target) => {
			const { width, height } = target.getBoundingClientRect();
			return target.checkVisibility() && Math.min(width, height) < 44;
		}).map((target) => target.outerHTML)`, "")
		p.expect(`[...document.querySelectorAll(".labels, .axis, th, small")].filter((label) => parseFloat(getComputedStyle(label).fontSize) < 12).length`, "0")
		p.expect("document.documentElement.scrollWidth", "360")
	}
}

func keepTheBoardInView(p page) {
	// What is in view is whole on the screen, and not covered. Scrolling rounds to a pixel.
	inView := func(element string) string {
		return `((element, { top, bottom, left, right } = element.getBoundingClientRect()) => top >= -1 && bottom <= innerHeight + 1 &&
			element.contains(document.elementFromPoint(left + Math.min(20, right - left - 1), (top + bottom) / 2)))(` + element + ")"
	}
	upload := ask[string](p, p.viewer, "/api/upload", "---m-----------------kP-G------- r\na2-a3 b3-a3\n")
	for view, mover := range map[string]string{"analyse?time=10": "#analysis button", "replay?upload=" + upload: "#mistakes button", "tree?n=9": ".outline"} {
		p.open(view)
		p.until(visible(mover))
		for _, size := range [][2]int64{{360, 640}, {640, 360}} {
			p.resize(size[0], size[1])
			p.until(fmt.Sprintf(`innerHeight === %d && document.querySelector(".board").offsetHeight < 200`, size[1]))
			p.value("scrollTo(0, 0)")
			p.expect("["+inView(visible(".squares"))+","+inView(visible("#node, dd"))+"]", "true,true")
			p.value(`scrollTo(0, 9999), ` + visible(mover) + `.scrollIntoView({ block: "nearest" })`)
			p.expect("["+inView(visible(".squares"))+","+inView(visible(mover))+"]", "true,true")
		}
	}
}
