//go:build !race

package viewer

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"darkchess/internal/referee/journal"
)

func saveTheShownBoard(p page) {
	p.analyse(wonEnding)
	p.enter(other)
	p.choose("start", "01")
	p.untilSquare("a8", "red rook")
	p.expectBoard(p.save("#save", "board.txt"), fullBoard)
	p.expect(typed, other)
}

func chooseARecordsRules(p page) {
	p.open("replay")
	p.until(visible(".drop"))
	p.drop(p.file("final <b>.txt", "* one vs two\n"+wonEnding+"\n"+shuffle+shuffle+"\n* TimeOut two Wins 0.000000,1.000000\n"))
	p.untilText("#outcome", "final <b>.txt: These rules do not end the game. By the file: two (black) wins, on time.")
	p.untilText("#rules-origin", "the file names none")
	p.tabTo("[name=rules]")
	p.press(kb.ArrowUp)
	p.untilText("#outcome", "A draw, by repetition")
	p.expect("document.activeElement.value", "hw2")
	p.reopen()
	p.untilText("#outcome", "A draw, by repetition")

	playSideGame(p, p.runs, "connect4", "4 4 5")
	game, err := newLibrary(p.runs).game(".", "0001a")
	check(p, err)
	check(p, journal.WriteRecord(p.runs, game))
	text, err := os.ReadFile(filepath.Join(p.runs, "0001a.txt"))
	check(p, err)
	p.drop(p.file("four.txt", "\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n")))
	p.untilText("#outcome", "four.txt: A draw, agreed")
	p.press(kb.End)
	p.untilText("#ply", "Ply 3 of 3: 5")
	p.drop(p.file("four.txt", strings.Replace(string(text), "red   5", "red   9", 1)))
	p.untilText("#file-error", "a record of connect4: ply 3")
}

func leaveStateBehind(p page) {
	p.open("play?opponent=baseline&time=10&board=" + url.QueryEscape(wonEnding))
	p.click("#analyse")
	p.untilText("h1", "Analyse")
	p.choose("time", "10")
	p.enter("no board")
	p.click("#load")
	p.until(visible("#text-error"))
	p.click("#discard")
	p.expect(visible(".notice"), "undefined")
	p.click("#play")
	p.untilText("#status", "Your move")
	p.expect(`["opponent", "time"].map((name) => document.querySelector("[name=" + name + "]").value)`, "baseline,10")

	p.click("#analyse")
	p.click("#place")
	p.click(square("c5"))
	p.drop(p.file("game.txt", "K G M"))
	p.until(visible("#file-error"))
	p.click("nav [data-views=play]")
	p.untilText("h1", "Play")
	p.expect(visible(".notice"), "undefined")
	p.click("#analyse")
	p.untilText("h1", "Analyse")
	p.expect(`[`+visible("#placer")+`, document.querySelector("[name=time]").value]`, ",10")
	p.click("#place")
	p.untilSquare("c5", "red king")

	p.open("play?opponent=person&ply=2&board=" + url.QueryEscape(wonEnding) + "&plies=" + url.QueryEscape(strings.TrimSpace(shuffle)))
	p.click("#undo")
	p.untilText("#ply", "Ply 1 of 4")
}

func explainThePlacersErrors(p page) {
	const message = `document.querySelector("#place-error span").innerText`
	p.analyse(wonEnding)
	p.click("#place")
	p.click(square("c5"))
	p.click("#placed")
	p.until(visible("#place-error"))
	p.expect(message, "2 red kings (K), but a side has only 1")
	p.click("#clear")
	p.click("#placed")
	p.untilText("#place-error", "the board is empty")
	p.click("[data-piece=X]")
	p.click(square("a1"))
	p.click(square("a2"))
	p.click("[name=hidden]")
	p.value(`document.execCommand("insertText", false, "帥，")`)
	p.click("#placed")
	p.untilText("#place-error", "2 face-down pieces, and the list names 1")
	p.click("[name=hidden]")
	p.value(`document.execCommand("insertText", false, "卒")`)
	p.click("#placed")
	p.until(typed + `.includes("1 0 0 0 0 0 0 0 0 0 0 0 0 1")`)
}

func keepTheFocus(p page) {
	p.analyse(wonEnding)
	p.until(visible("#analysis td"))
	p.tabTo("#analysis button")
	p.press(kb.Enter)
	p.untilText("#ply", "Ply 1 of 1")
	p.until(`document.activeElement.matches("#analysis button")`)
	p.tabTo("[name=start]")
	p.press(kb.ArrowDown)
	p.untilSquare("a8", "face down")
	p.press(kb.ArrowDown + kb.ArrowDown)
	p.until(typed + `.includes("8 R g g r")`)
	p.press(kb.Tab + kb.Enter)
	p.expect(`document.activeElement.matches("#placer button")`, "true")
	p.tabTo("#cancel")
	p.press(kb.Enter)
	p.expect("document.activeElement.id", "place")
	p.press(kb.Tab + "?")
	p.tabTo("#discard")
	p.press(kb.Enter)
	p.until(`document.activeElement.contains(document.querySelector("textarea")) && document.activeElement !== document.body`)
}
