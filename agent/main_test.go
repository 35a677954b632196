package main

import (
	"strings"
	"testing"
)

func run(args, input string) (status int, out, log string) {
	var stdout, stderr strings.Builder
	status = program.Run(strings.Fields("agent "+args), strings.NewReader(input), &stdout, &stderr)
	return status, stdout.String(), stderr.String()
}

func TestAnswersAndLogsAPly(t *testing.T) {
	board := strings.Join(strings.Split("-------------Gm-----------------", ""), " ")
	status, out, log := run("--playouts 400 --memory 1", "1 name\n18 init_board "+board+" 0 1 0 0 0 0 0 0 0 1 0 0 0 0\n12 genmove red\n")
	if status != 0 || out != "=1 darkchess-agent\n=18\n=12 b5 c5\n" || log != "move b5-c5 value +0.617 iterations 1 positions 0 pv b5-c5\n" {
		t.Errorf("status %d, replies %q, log %q", status, out, log)
	}
}

func TestSpeaksWakasagi(t *testing.T) {
	status, out, log := run("--protocol wakasagi --playouts 400 --memory 1", "8/4a3/4E3/8 r\n8/4e3/4A3/8 b 5000 5000\n")
	if status != 0 || out != "MOVE E2 E3\nMOVE E3 E2\n" {
		t.Errorf("status %d, replies %q, log %q", status, out, log)
	}
}

func TestHelpAndVersionArePrintedWithSuccess(t *testing.T) {
	for args, want := range map[string]string{"--help": "--rave-k", "-h": "--playouts N", "--version": "darkchess-agent 0."} {
		if status, out, _ := run(args, ""); status != 0 || !strings.Contains(out, want) {
			t.Errorf("%s: status %d, output %q", args, status, out)
		}
	}
}

func TestBadFlagsNameTheCause(t *testing.T) {
	for args, want := range map[string]string{
		"--time 100": "100ms", "--playouts 0": "positive", "--rules chess": "hw2 or server2021",
		"--c 11": "from 0 to 10", "--rave_k 3": "did you mean --rave-k", "--preset old": "classic",
		"--search negascout --evaluation off": "needs --evaluation on", "--clock blitz": "ply or game",
		"--protocol uci": "mgtp or wakasagi", "--prng mt": "pcg32", "--memory 0": "from 1 to", "board.txt": "unexpected argument",
	} {
		if status, out, log := run(args, "1 name\n"); status != 2 || out != "" || !strings.Contains(log, want) {
			t.Errorf("%s: status %d, output %q, log %q", args, status, out, log)
		}
	}
}
