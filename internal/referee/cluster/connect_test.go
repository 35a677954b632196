package cluster

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"darkchess/internal/referee/cluster/natstest"
)

func TestRefusalsAreClearAndTellNoSecret(t *testing.T) {
	t.Parallel()
	guarded, dead := natstest.Start(t, "--user", "ann", "--pass", "right-secret"), natstest.Start(t)
	plain := natstest.Start(t, "-js=false")
	dead.Kill()
	with := func(server *natstest.Server, login string) string {
		return strings.Replace(server.URL(), "//", "//"+login+"@", 1)
	}
	for _, c := range []struct {
		access Access
		cause  string
	}{
		{Access{URL: with(guarded, "ann:right-secret")}, ""},
		{Access{URL: guarded.URL(), User: "ann", Password: "right-secret"}, ""},
		{Access{URL: with(guarded, "ann:wrong-secret")}, "Authorization Violation"},
		{Access{URL: guarded.URL(), Token: "wrong-secret"}, "Authorization Violation"},
		{Access{URL: with(dead, "ann:right-secret")}, "cannot connect to the NATS server 127.0.0.1:"},
		{Access{URL: with(guarded, "ann:odd/secret")}, "malformed"},
		{Access{URL: with(guarded, "ann:odd%secret")}, "malformed"},
		{Access{URL: guarded.URL(), Credentials: "missing.creds"}, "missing.creds"},
		{Access{URL: plain.URL()}, "nats-server -js"},
	} {
		connection, err := Connect(t.Context(), c.access)
		if c.cause == "" {
			check(t, err)
			connection.Close()
		} else if wantError(t, err, c.cause); err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("the error tells the password: %v", err)
		}
	}
}

func TestTLSNeedsTheAuthority(t *testing.T) {
	t.Parallel()
	// This is only a source of a certificate for loopback.
	source := httptest.NewTLSServer(nil)
	source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	check(t, err)
	certificate, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	check(t, os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: source.Certificate().Raw}), 0o600))
	check(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	server := natstest.Start(t, "--tls", "--tlscert", certificate, "--tlskey", keyFile)

	_, err = Connect(t.Context(), Access{URL: server.URL()})
	wantError(t, err, "certificate")
	connection, err := Connect(t.Context(), Access{URL: server.URL(), CA: certificate})
	check(t, err)
	connection.Close()
}
