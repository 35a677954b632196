//go:build !race

package viewer

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// firefoxTab is a [tab] of headless Firefox, which speaks WebDriver BiDi.
type firefoxTab struct {
	ctx    context.Context
	socket *websocket.Conn
	id     string
}

type object = map[string]any

// firefoxSettings also keep it from starting processes that the tests do not need.
const firefoxSettings = `user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("fission.autostart", false);
user_pref("dom.ipc.processCount", 1);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("browser.newtab.preload", false);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
`

func startFirefox(t *testing.T) (newTab func(*testing.T) page) {
	program, profile, downloads := findBrowser(t, "firefox-esr", "firefox"), t.TempDir(), t.TempDir()
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxSettings, downloads), 0o600))
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	command := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	command.Env = append(os.Environ(), "HOME="+profile)
	log, err := command.StderrPipe()
	check(t, err)
	check(t, command.Start())
	tab := firefoxTab{ctx: ctx}
	t.Cleanup(func() {
		if tab.socket == nil || tab.call("browser.close", object{}, nil) != nil {
			stop()
		}
		_ = command.Wait() // it may have been killed
		stop()
	})
	for lines := bufio.NewScanner(log); tab.socket == nil; {
		if !lines.Scan() {
			t.Fatal("Firefox ended before it listened")
		}
		if address, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			tab.socket, _, err = websocket.Dial(ctx, address+"/session", nil)
			check(t, err)
		}
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	check(t, tab.call("session.new", object{"capabilities": object{}}, nil))
	return func(t *testing.T) page {
		var created struct{ Context string }
		check(t, tab.call("browsingContext.create", object{"type": "tab"}, &created))
		return newPage(t, firefoxTab{ctx, tab.socket, created.Context}, downloads)
	}
}

// call needs no ids, since one command is under way at a time and no events are asked for.
func (f firefoxTab) call(method string, params object, result any) error {
	if err := wsjson.Write(f.ctx, f.socket, object{"id": 1, "method": method, "params": params}); err != nil {
		return err
	}
	var reply struct {
		Error, Message string
		Result         json.RawMessage
	}
	if err := wsjson.Read(f.ctx, f.socket, &reply); err != nil {
		return err
	}
	if reply.Error != "" {
		return fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message)
	}
	return json.Unmarshal(reply.Result, &result)
}

func (f firefoxTab) navigate(address string) error {
	return f.call("browsingContext.navigate", object{"context": f.id, "url": address, "wait": "complete"}, nil)
}

func (f firefoxTab) run(script string) (result object, err error) {
	var reply struct{ Result, ExceptionDetails object }
	err = f.call("script.evaluate", object{"expression": script, "target": object{"context": f.id}, "awaitPromise": false}, &reply)
	if err == nil && reply.ExceptionDetails != nil {
		err = fmt.Errorf("%s: %v", script, reply.ExceptionDetails["text"])
	}
	return reply.Result, err
}

func (f firefoxTab) evaluate(script string) (string, error) {
	result, err := f.run(script)
	return fmt.Sprint(result["value"]), err
}

func (f firefoxTab) act(device string, actions ...object) error {
	return f.call("input.performActions", object{"context": f.id, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f firefoxTab) clickAt(x, y float64) error {
	return f.act("pointer", object{"type": "pointerMove", "x": int(x), "y": int(y)}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

func (f firefoxTab) typeText(keys string) error {
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return f.act("key", actions...)
}

func (f firefoxTab) chooseFile(path string) error {
	element, err := f.run(`document.querySelector("input[type=file]")`)
	if err != nil {
		return err
	}
	return f.call("input.setFiles", object{"context": f.id, "element": object{"sharedId": element["sharedId"]}, "files": []string{path}}, nil)
}
