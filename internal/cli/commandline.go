package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var (
	// localFlag says where or for how long a run is played, not what is played. A server's URL may hold a password.
	localFlag = regexp.MustCompile(`^(out|fresh|workers|within|nats.*)$`)
	// outerFolders are those of a path that starts outside the working folder.
	outerFolders = regexp.MustCompile(`(^|[\s='"]|file:|socket:)(?:[A-Za-z]:|~|\.\.)?[/\\](?:[^\s,]*[/\\])?`)
)

// commandLine returns the running command with these arguments, for a summary to record.
// Summaries are handed in, so it tells nothing of the machine's folders or servers.
// Any settled flags take the place of those typed; an empty value drops one.
func commandLine(command *cobra.Command, args []string, settled ...[2]string) string {
	words := strings.Fields(command.CommandPath())
	command.Flags().Visit(func(flag *pflag.Flag) {
		for _, value := range flagValues(flag) {
			switch name := "--" + flag.Name; {
			case localFlag.MatchString(flag.Name), slices.ContainsFunc(settled, func(s [2]string) bool { return s[0] == flag.Name }):
			case flag.NoOptDefVal == "":
				words = append(words, name, withoutOuterFolders(value))
			case value == flag.NoOptDefVal:
				words = append(words, name)
			default:
				words = append(words, name+"="+value)
			}
		}
	})
	for _, flag := range settled {
		if flag[1] != "" {
			words = append(words, "--"+flag[0], flag[1])
		}
	}
	for _, arg := range args {
		words = append(words, withoutOuterFolders(arg))
	}
	return shellquote.Join(words...)
}

func withoutOuterFolders(value string) string {
	if _, err := os.Stat(value); err == nil && filepath.IsAbs(value) { // its folders may hold spaces
		return ".../" + filepath.Base(value)
	}
	return outerFolders.ReplaceAllString(value, "${1}.../")
}
