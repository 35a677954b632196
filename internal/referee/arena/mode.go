package arena

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// mode is the prefix of a command that names its protocol.
type mode string

const (
	// plainMode is MGTP in dark chess, and else the side games' protocol.
	plainMode    mode = ""
	wakasagiMode mode = "wakasagi:"
	fileMode     mode = "file:"
	socketMode   mode = "socket:"
	gomocupMode  mode = "gomocup:"
	// plainPrefix asks for plainMode, whatever the command's words are.
	plainPrefix mode = "plain:"
)

// brainPrefix is Gomocup's rule for the names of engines.
const brainPrefix = "pbrain-"

// Mode names the engine's protocol as a command's prefix does.
func (e Engine) Mode() string { return string(e.mode()) }

func cutPrefix(command string) (prefix mode, rest string) {
	for _, m := range []mode{fileMode, socketMode, gomocupMode, wakasagiMode, plainPrefix} {
		if rest, found := strings.CutPrefix(command, string(m)); found {
			return m, rest
		}
	}
	return plainMode, command
}

func (e Engine) prefix() mode { return e.line().prefix }

// anonymous reports whether the engine's protocol has no way to ask who it is.
func (e Engine) anonymous() bool {
	return e.mode() == fileMode || e.mode() == socketMode || e.mode() == wakasagiMode
}

// mode takes any word for a Gomocup engine's name, since a wrapper such as wine may come first.
func (e Engine) mode() mode {
	isBrain := func(word string) bool { return strings.HasPrefix(filepath.Base(word), brainPrefix) }
	switch prefix := e.prefix(); {
	case prefix == plainPrefix:
		return plainMode
	case prefix == plainMode && slices.ContainsFunc(e.Words(), isBrain):
		return gomocupMode
	default:
		return prefix
	}
}

// introduce tells a contestant where the engine runs, and what its messages say of it.
func (e Engine) introduce(c *contestant) {
	c.command, c.folder, c.watch = e.Command, e.folder, e.watch
	if e.mode() == gomocupMode && e.prefix() != gomocupMode {
		c.advice = fmt.Sprintf("; a word that begins with %s selects Gomocup's protocol, unless %s is written before the command", brainPrefix, plainPrefix)
	}
}

// greet asks the engine who it is, in its protocol.
func (e Engine) greet(ctx context.Context, c *contestant) (name, version string, err error) {
	e.introduce(c)
	if e.mode() == gomocupMode {
		l := gomocupLink{}
		if l.client, err = connect(c, isGomocupReply); err != nil {
			return "", "", err
		}
		defer l.close()
		return l.greet(ctx)
	}
	if e.mode() == wakasagiMode { // a bundled engine, whose command may name the protocol too
		c.words = append(c.words, "--protocol", "mgtp")
	}
	// An engine of another protocol would never answer, so what it says instead ends the wait.
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	client, err := connect(c, func(line []byte) bool {
		if bytes.HasPrefix(line, []byte("UNKNOWN")) {
			giveUp(fmt.Errorf("it seems to speak Gomocup's protocol: write %s before its command", gomocupMode))
		}
		if bytes.HasPrefix(line, []byte("MOVE ")) || bytes.HasPrefix(line, []byte("FLIP ")) {
			giveUp(fmt.Errorf("it seems to speak Wakasagi: write %s before its command", wakasagiMode))
		}
		return isReply(line)
	})
	if err != nil {
		return "", "", err
	}
	defer client.close()
	name, version, err = client.greet(ctx)
	return name, version, cmp.Or(context.Cause(ctx), err)
}
