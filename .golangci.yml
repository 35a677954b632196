version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocognit
    - gocritic
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    errcheck:
      # A failed write to the terminal has nowhere to be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 25
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [darkchess]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
