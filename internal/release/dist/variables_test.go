package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// dryRun returns what make would do, or why it refuses.
func dryRun(t *testing.T, env []string, args ...string) (text string, refused bool) {
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip(err)
	}
	command := exec.Command("make", append([]string{"--no-print-directory", "-n", "-C", "../../.."}, args...)...)
	command.Env = slices.Concat(os.Environ(), []string{"MAKEFLAGS="}, env)
	out, err := command.CombinedOutput()
	return string(out), err != nil
}

// listAfter returns the words of the Makefile's line that has a prefix.
func listAfter(t *testing.T, prefix string) []string {
	makefile, err := os.ReadFile("../../../Makefile")
	line := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(prefix) + ` (.+)$`).FindSubmatch(makefile)
	if line == nil {
		t.Fatalf("the Makefile has no line %q (%v)", prefix, err)
	}
	return strings.Fields(string(line[1]))
}

// The environment may hold any variable, so a run with all of them there shows which a target's commands use.
func TestEachTargetRefusesExactlyTheVariablesThatItDoesNotUse(t *testing.T) {
	names := append(listAfter(t, "export"), "REMAKE")
	slices.Sort(names)
	var all []string
	for _, name := range names {
		all = append(all, name+"=1")
	}
	for _, target := range listAfter(t, ".PHONY:") {
		commands, refused := dryRun(t, all, target)
		if refused {
			t.Fatalf("make %s minds the environment: %s", target, commands)
		}
		commands = strings.ReplaceAll(commands, "--remake-weights", "$REMAKE")
		unused := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.Contains(commands, "$"+name) })
		want := "`make " + target + "` cannot use " + strings.Join(unused, " ") + ". It takes"
		if got, refused := dryRun(t, nil, append([]string{target}, all...)...); !refused || !strings.Contains(got, want) || strings.Count(got, "\n") > 1 {
			t.Errorf("want only %q, got %s", want, got)
		}
	}
}

func TestVariablesOnMakesCommandLine(t *testing.T) {
	for _, c := range []struct {
		args, want string
		refused    bool
	}{
		{"homework ID=b PRESET=classic REMAKE=1", `--preset "\$PRESET" --remake-weights`, false},
		{"homework ID=b PRESET=classic REMAKE=0", `--preset "\$PRESET" +--began`, false},
		{"report PRESET=classic", `experiments report .*--preset "\$PRESET"`, false},
		{"submission ID=b PRESET=classic", `experiments submission .*--preset "\$PRESET"`, false},
		{"bench report TIME=1s AUTHOR=me", `(?s)--time "\$TIME".*--author "\$AUTHOR"`, false},
		{"GOARCH=arm64 PRESET=", "go build", false},
		{"PRESET=classic", "`make` cannot use PRESET. It takes no variable", true},
		{"bench report ID=b", "cannot use ID", true},
		{"homework ID=b preset=classic", "cannot use preset. It takes .*PRESET", true},
		{"homework ID=b REMAKE=yes", `REMAKE is 1 .* not "yes"`, true},
		{"GO=/opt/go", "cannot use GO", true},
	} {
		if got, refused := dryRun(t, nil, strings.Fields(c.args)...); refused != c.refused || !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("make %s: refused: %t, with %s", c.args, refused, got)
		}
	}
}
