version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    # A group imports only from the groups below it: docs/architecture.md. Tests may reach up for a fixture.
    depguard:
      rules:
        release:
          files: ["**/internal/release/**", "!$test"]
          deny:
            - pkg: darkchess/internal/cli
        present:
          files: ["**/internal/present/**", "!$test"]
          deny:
            - pkg: darkchess/internal/cli
            - pkg: darkchess/internal/release
        experiment:
          files: ["**/internal/experiment/**", "!$test"]
          deny:
            - pkg: darkchess/internal/cli
            - pkg: darkchess/internal/release
            - pkg: darkchess/internal/present
        referee:
          files: ["**/internal/referee/**", "!$test"]
          deny:
            - pkg: darkchess/internal/cli
            - pkg: darkchess/internal/release
            - pkg: darkchess/internal/present
            - pkg: darkchess/internal/experiment
        ai:
          files: ["**/internal/ai/**", "!$test"]
          deny:
            - pkg: darkchess/internal/cli
            - pkg: darkchess/internal/release
            - pkg: darkchess/internal/present
            - pkg: darkchess/internal/experiment
            - pkg: darkchess/internal/referee
            - pkg: darkchess/games
        protocol:
          files: ["**/internal/protocol/**", "!$test"]
          deny:
            - pkg: darkchess/internal/cli
            - pkg: darkchess/internal/release
            - pkg: darkchess/internal/present
            - pkg: darkchess/internal/experiment
            - pkg: darkchess/internal/referee
            - pkg: darkchess/internal/ai
            - pkg: darkchess/games
        results:
          files: ["**/internal/results/**", "!$test"]
          deny:
            - pkg: darkchess/internal/cli
            - pkg: darkchess/internal/release
            - pkg: darkchess/internal/present
            - pkg: darkchess/internal/experiment
            - pkg: darkchess/internal/referee
            - pkg: darkchess/internal/ai
            - pkg: darkchess/internal/protocol
            - pkg: darkchess/games
        chess:
          files: ["**/internal/chess/**", "!$test"]
          deny:
            - pkg: darkchess/internal/cli
            - pkg: darkchess/internal/release
            - pkg: darkchess/internal/present
            - pkg: darkchess/internal/experiment
            - pkg: darkchess/internal/referee
            - pkg: darkchess/internal/ai
            - pkg: darkchess/internal/protocol
            - pkg: darkchess/internal/results
            - pkg: darkchess/games
        base:
          list-mode: lax
          files: ["**/internal/base/**", "**/mcts/*.go", "!**/games/**", "!$test"]
          allow: [darkchess/internal/base]
          deny:
            - pkg: darkchess/
        rules:
          list-mode: lax
          files: ["**/cdc/*.go", "**/internal/chess/bitboard/*.go", "!$test"]
          allow: [darkchess/internal/chess/bitboard]
          deny:
            - pkg: darkchess/
        examples:
          files: ["**/examples/**"]
          deny:
            - pkg: darkchess/games/catalog
            - pkg: darkchess/games/starts
            - pkg: darkchess/games/mctsengine
        engines:
          files: ["**/agent/*.go", "**/baseline/*.go", "**/games/**", "!$test"]
          deny:
            - pkg: darkchess/internal/cli
            - pkg: darkchess/internal/release
            - pkg: darkchess/internal/present
            - pkg: darkchess/internal/experiment
            - pkg: darkchess/internal/referee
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
