// Package platform speaks to the 2016 course's game platform, in its file mode
// and its socket mode. It has the messages of both sides, and the agent's side
// of each conversation. See docs/platform-2016.md.
package platform

import (
	"errors"
	"fmt"
	"io"
	"net"
)

// A frame is two bytes, the length in base 128 with the low digit first, and then the text.
const (
	frameBase = 128
	maxFrame  = frameBase*frameBase - 1
)

// ReadFrame reads one frame, however the stream splits or joins them.
func ReadFrame(r io.Reader) (string, error) {
	var header [2]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return "", err
	}
	if header[0] >= frameBase || header[1] >= frameBase {
		return "", fmt.Errorf("% x is no frame's header: each byte must be below %d", header, frameBase)
	}
	text := make([]byte, int(header[0])+frameBase*int(header[1]))
	_, err := io.ReadFull(r, text)
	return string(text), err
}

// WriteFrame sends a frame in one write, since the course's template fails on a split header.
func WriteFrame(w io.Writer, text string) error {
	if len(text) > maxFrame {
		return fmt.Errorf("a message of %d bytes does not fit a frame", len(text))
	}
	_, err := w.Write(append([]byte{byte(len(text) % frameBase), byte(len(text) / frameBase)}, text...))
	return err
}

// IsClosed reports whether a frame's error says that the other side has gone.
func IsClosed(err error) bool {
	var broken *net.OpError
	return errors.As(err, &broken) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
