package selfplay

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"darkchess/internal/ai/eval"
	"darkchess/internal/experiment/samples"
	"darkchess/internal/referee/cluster"
	"darkchess/internal/referee/cluster/natstest"
)

const build Build = "abc"

func connect(t *testing.T, server *natstest.Server) *cluster.Connection {
	t.Helper()
	connection := must(cluster.Connect(t.Context(), cluster.Access{URL: server.URL()}))
	t.Cleanup(connection.Close)
	return connection
}

// hire starts a worker, until the test ends. Each batch's result goes through tamper.
func hire(t *testing.T, server *natstest.Server, build Build, tamper func(*result)) {
	t.Helper()
	join := Joiner(build, "hand", 1)
	worker := cluster.Worker{Name: "hand", Slots: 1, Log: func(string) {}, Protocols: map[string]cluster.Joiner{
		Protocol: func(wanted, weights []byte) (cluster.Handler, error) {
			handle, err := join(wanted, weights)
			return func(ctx context.Context, job []byte) (any, error) {
				answer, err := handle(ctx, job)
				played, _ := answer.(result)
				tamper(&played)
				return played, err
			}, err
		},
	}}
	var working sync.WaitGroup
	connection := connect(t, server)
	t.Cleanup(working.Wait)
	working.Go(func() {
		if err := worker.Work(t.Context(), connection); err != nil {
			t.Error(err)
		}
	})
}

func remoteFolder(t *testing.T, server *natstest.Server) (Folder, *Remote) {
	t.Helper()
	remote := &Remote{Connection: connect(t, server), Build: build, Folder: t.TempDir(), AckWait: time.Minute, Notify: func(string) {}}
	return Folder{Path: remote.Folder, Source: remote.Play, Progress: func(int, int) {}}, remote
}

// wantNothingLeft ignores a folder with a dot in front, which the server is deleting.
func wantNothingLeft(t *testing.T, server *natstest.Server) {
	t.Helper()
	if streams := must(filepath.Glob(filepath.Join(server.Storage, "jetstream", "*", "streams", "[^.]*"))); len(streams) > 0 {
		t.Errorf("the server keeps %v", streams)
	}
}

func TestTwoWorkersGiveTheSameFilesAsOneMachine(t *testing.T) {
	const games = BatchGames + 10
	// Weights that are not the bundled ones can only have come through the server.
	weights := must(eval.Load(""))
	weights.FaceUp.HeadBias[0] += 0.5
	plan, server := Plan{Weights: weights, Nodes: 1, FaceDown: 0.1, TablePieces: 2, Seed: 7}, natstest.Start(t)
	var bothPlayed sync.WaitGroup
	bothPlayed.Add(2)
	for range 2 {
		hire(t, server, build, func(*result) {
			bothPlayed.Done()
			bothPlayed.Wait()
		})
	}
	folder, remote := remoteFolder(t, server)
	got := must(folder.Fill(t.Context(), plan, games))
	folder.Path, folder.Source = t.TempDir(), Local(1)
	for i, want := range must(folder.Fill(t.Context(), plan, games)) {
		if filepath.Base(got[i]) != filepath.Base(want) || !bytes.Equal(must(os.ReadFile(got[i])), must(os.ReadFile(want))) {
			t.Errorf("%s differs from %s", got[i], want)
		}
	}
	if remote.Spent() <= 0 {
		t.Error("the workers' time is not counted")
	}
	wantNothingLeft(t, server)
}

func TestAWorkerOfAnotherBuildIsTurnedAway(t *testing.T) {
	server := natstest.Start(t)
	hire(t, server, "def", func(*result) { t.Error("it played") })
	folder, remote := remoteFolder(t, server)
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	defer interrupt()
	remote.Notify = func(text string) {
		if strings.Contains(text, "(SHA-256 abc), and this worker is another build (def)") {
			interrupt()
		}
	}
	if _, err := folder.Fill(ctx, Plan{Weights: new(eval.Weights), Nodes: 1}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantNothingLeft(t, server)
}

func TestAWrongFileFromAWorkerIsNotKept(t *testing.T) {
	for cause, tamper := range map[string]func(*result){
		"checksum is wrong":    func(r *result) { r.Samples = r.Samples[:len(r.Samples)-1] },
		"it has 1 game, not 2": func(r *result) { r.Samples = samples.Encode(must(samples.Decode(r.Samples))[:1]) },
	} {
		server := natstest.Start(t)
		hire(t, server, build, tamper)
		folder, _ := remoteFolder(t, server)
		_, err := folder.Fill(t.Context(), Plan{Weights: new(eval.Weights), Nodes: 1}, 2)
		if err == nil || !strings.Contains(err.Error(), "batch 0 from the worker hand") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		if kept := must(os.ReadDir(folder.Path)); len(kept) > 0 {
			t.Errorf("kept %v", kept)
		}
	}
}

func TestAWorkerRefusesAPlanOrABatchOutOfRange(t *testing.T) {
	join, weights := Joiner(build, "hand", 1), new(eval.Weights).Encode()
	if _, err := join([]byte(`{"build":"abc","plan":{"nodes":1,"table_pieces":9}}`), weights); err == nil || !strings.Contains(err.Error(), "--table-pieces") {
		t.Errorf("nine pieces gave %v", err)
	}
	handle := must(join([]byte(`{"build":"abc","plan":{"nodes":1}}`), weights))
	for _, job := range []string{`{"Games":201}`, `{"Games":0}`, `{"Number":-1,"Games":1}`, `[]`} {
		if _, err := handle(t.Context(), []byte(job)); !errors.Is(err, cluster.ErrBadJob) {
			t.Errorf("%s gave %v", job, err)
		}
	}
}
