// Command experiments is the harness: matches, studies, plots and the report.
package main

import "darkchess/internal/cli"

func main() { cli.Run(cli.NewRoot()) }
