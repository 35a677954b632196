//go:build !race

package viewer

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// chromiumTab is a [tab] of headless Chromium.
type chromiumTab struct{ ctx context.Context }

func startChromium(t *testing.T) (newTab func(*testing.T) page) {
	// The shell comes first: the whole browser draws a window around each tab, even when headless.
	program := findBrowser(t, "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program),
		chromedp.NoSandbox, chromedp.DisableGPU, chromedp.WindowSize(1200, 900), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		// Without these, each page that is opened starts a process.
		chromedp.Flag("renderer-process-limit", "1"), chromedp.Flag("disable-site-isolation-trials", true))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	first, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	check(t, chromedp.Do(first))
	downloads := t.TempDir()
	_, err := chromedp.CallBrowser(first, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	check(t, err)
	return func(t *testing.T) page {
		ctx, closeTab := chromedp.NewContext(first)
		p := newPage(t, chromiumTab{ctx}, downloads)
		t.Cleanup(closeTab)
		return p
	}
}

func (c chromiumTab) navigate(address string) error {
	return chromedp.Do(c.ctx, chromedp.Navigate(address))
}

func (c chromiumTab) evaluate(script string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](script))
}

func (c chromiumTab) clickAt(x, y float64) error {
	return chromedp.Do(c.ctx, chromedp.MouseClickXY(x, y))
}

func (c chromiumTab) typeText(keys string) error { return chromedp.Do(c.ctx, chromedp.KeyEvent(keys)) }

func (c chromiumTab) chooseFile(path string) error {
	return chromedp.Do(c.ctx, chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
}

// drop drags a file or a folder onto the page.
func (p page) drop(path string) {
	p.Helper()
	for _, event := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(p.tab.(chromiumTab).ctx, input.DispatchDragEvent, input.DispatchDragEventParams{
			Type: event, X: 300, Y: 300, Data: &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1},
		})
		check(p, err)
	}
}

func (p page) resize(width, height int64) {
	p.Helper()
	check(p, chromedp.Do(p.tab.(chromiumTab).ctx, chromedp.EmulateViewport(width, height, chromedp.EmulateMobile)))
}

// edgesOf returns how bright an element is drawn at its left and right edge, just below its top.
func (p page) edgesOf(selector string) (left, right uint32) {
	p.Helper()
	var from, to, y int
	_, err := fmt.Sscan(p.value(`(element => {
		element.scrollIntoView();
		const box = element.getBoundingClientRect();
		return [box.left + 2, box.right - 2, box.top + 2].map(Math.round).join(" ");
	})(`+visible(selector)+")"), &from, &to, &y)
	check(p, err)
	data, err := chromedp.Run(p.tab.(chromiumTab).ctx, chromedp.CaptureScreenshot())
	check(p, err)
	picture, err := png.Decode(bytes.NewReader(data))
	check(p, err)
	left, _, _, _ = picture.At(from, y).RGBA()
	right, _, _, _ = picture.At(to, y).RGBA()
	return left, right
}
