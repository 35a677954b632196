package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"darkchess/internal/referee/cluster"
)

// natsFlags say how to reach a NATS server. Their variables are those of the makers' own tool.
type natsFlags struct{ access cluster.Access }

func (f *natsFlags) register(command *cobra.Command, purpose string) {
	flags, a := command.Flags(), &f.access
	flags.StringVar(&a.URL, "nats", "", purpose)
	flags.StringVar(&a.Credentials, "nats-creds", os.Getenv("NATS_CREDS"), "its credentials `FILE`; or set NATS_USER and NATS_PASSWORD, or NATS_TOKEN")
	flags.StringVar(&a.NKey, "nats-nkey", os.Getenv("NATS_NKEY"), "the `FILE` of an NKey's seed for it")
	flags.StringVar(&a.CA, "nats-ca", os.Getenv("NATS_CA"), "the `FILE` of the authority that signed its TLS certificate")
	flags.StringVar(&a.Certificate, "nats-cert", os.Getenv("NATS_CERT"), "the `FILE` of a TLS certificate to show it")
	flags.StringVar(&a.Key, "nats-key", os.Getenv("NATS_KEY"), "the `FILE` of that certificate's key")
}

// queueFlags are those of a command that can have its games played by workers.
type queueFlags struct {
	natsFlags
	ackWait time.Duration
}

func (f *queueFlags) register(command *cobra.Command) {
	f.natsFlags.register(command, "have the games played by the workers of the NATS server at `URL`")
	command.Flags().DurationVar(&f.ackWait, "nats-ack-wait", cluster.DefaultAckWait, "how long a silent worker keeps its game")
}

func (f *queueFlags) connect(command *cobra.Command) (*cluster.Connection, error) {
	if f.ackWait < time.Second {
		return nil, fmt.Errorf("--nats-ack-wait is %v, but must be at least a second", f.ackWait)
	}
	return f.natsFlags.connect(command)
}

// connect takes the secrets out of the environment, so that no engine inherits them.
func (f *natsFlags) connect(command *cobra.Command) (*cluster.Connection, error) {
	a := &f.access
	for name, secret := range map[string]*string{"NATS_USER": &a.User, "NATS_PASSWORD": &a.Password, "NATS_TOKEN": &a.Token} {
		*secret = os.Getenv(name)
		if err := os.Unsetenv(name); err != nil {
			return nil, err
		}
	}
	connection, err := cluster.Connect(command.Context(), f.access)
	if err == nil {
		cobra.OnFinalize(connection.Close)
	}
	return connection, err
}
