// Package cluster does a run's jobs on other machines, through NATS JetStream.
//
// Each run has a stream of its own, with work-queue retention: see stream.go. A
// [Coordinator] puts jobs in and takes results out, and a [Worker] does the reverse.
// Every message is acknowledged only once its effect is stored, so a failure can
// repeat work but never lose it, and each job's result is stored once.
//
// What a job is depends on the run's protocol. That of matches is in matches.go.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Access says how to reach a server. None of it is stored or logged.
type Access struct {
	// URL may list several servers, with commas, and may hold a user and a password.
	URL                   string
	User, Password, Token string
	// These name files.
	Credentials, NKey, CA, Certificate, Key string
}

// Connection is to a server with JetStream. It outlasts the server's restarts.
type Connection struct {
	nats *nats.Conn
	js   jetstream.JetStream
}

const (
	// requestTime bounds each request, and so the time until an error.
	requestTime = 3 * time.Second
	// transferTime bounds the way of a file to or from the server.
	transferTime = 30 * time.Second
	retryDelay   = 250 * time.Millisecond
)

// Connect fails within seconds if the server is not there or refuses.
func Connect(ctx context.Context, access Access) (*Connection, error) {
	servers, err := access.servers()
	if err != nil {
		return nil, err
	}
	options, err := access.options()
	if err != nil {
		return nil, err
	}
	c := new(Connection)
	if c.nats, err = nats.Connect(access.URL, options...); err != nil {
		return nil, fmt.Errorf("cannot connect to the NATS server %s: %w", servers, err)
	}
	if c.js, err = jetstream.New(c.nats, jetstream.WithDefaultTimeout(requestTime)); err == nil {
		_, err = c.js.AccountInfo(ctx)
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("the NATS server %s offers no JetStream, which `nats-server -js` turns on: %w", servers, err)
	}
	return c, nil
}

// servers names the servers without their credentials. The client's own error
// for a malformed address would quote them.
func (a Access) servers() (string, error) {
	var hosts []string
	for address := range strings.SplitSeq(a.URL, ",") {
		if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		parsed, err := url.Parse(address)
		if err != nil || parsed.Hostname() == "" || len(hosts) == 0 && strings.Contains(a.URL, "@") && parsed.User == nil || strings.Contains(address, "@") && parsed.User == nil {
			return "", errors.New("the NATS address is malformed: want nats://HOST:4222, with any odd character of a password escaped as %XX")
		}
		hosts = append(hosts, parsed.Host)
	}
	return strings.Join(hosts, ", "), nil
}

func (a Access) options() ([]nats.Option, error) {
	options := []nats.Option{
		nats.Name("darkchess"), nats.Timeout(requestTime), nats.MaxReconnects(-1), nats.ReconnectWait(retryDelay),
		nats.UserInfo(a.User, a.Password), nats.Token(a.Token),
	}
	if a.Credentials != "" {
		options = append(options, nats.UserCredentials(a.Credentials))
	}
	if a.CA != "" {
		options = append(options, nats.RootCAs(a.CA))
	}
	if a.Certificate != "" || a.Key != "" {
		options = append(options, nats.ClientCert(a.Certificate, a.Key))
	}
	if a.NKey == "" {
		return options, nil
	}
	option, err := nats.NkeyOptionFromSeed(a.NKey)
	return append(options, option), err
}

// Close sends what is waiting, and disconnects.
func (c *Connection) Close() {
	if c.nats.IsConnected() {
		_ = c.nats.FlushTimeout(requestTime) // the server's own timers make up for a loss
	}
	c.nats.Close()
}

// persist repeats a request while the server is away. An answer, even a refusal, ends it.
func (c *Connection) persist(ctx context.Context, timeout time.Duration, request func(context.Context) error) error {
	for {
		attempt, cancel := context.WithTimeout(ctx, timeout)
		err := request(attempt)
		cancel()
		if refusal, answered := errors.AsType[*jetstream.APIError](err); err == nil || answered && refusal.ErrorCode != notReady || isGone(err) || errors.Is(err, nats.ErrMaxPayload) {
			return err
		}
		if err := c.pause(ctx); err != nil {
			return err
		}
	}
}

// notReady is the code of a cluster that has no leader yet.
const notReady jetstream.ErrorCode = 10008

// pause waits before another try, or says why there is none.
func (c *Connection) pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(retryDelay):
	}
	if c.nats.IsClosed() {
		return fmt.Errorf("the NATS server has ended the connection: %w", cmp.Or(c.nats.LastError(), nats.ErrConnectionClosed))
	}
	return nil
}
