# See README.md. Variables reach the commands through the environment, so
# spaces and quotes in them need no escaping.
BASELINE ?= baseline
export TIME BASELINE PRESET BOARDS GAMES ID COURSE TITLE AUTHOR FONT PLATFORMS PREFIX

programs = ./agent ./baseline ./experiments ./games/...
flags    = -trimpath -buildvcs=false

# $(call option,flag,VARIABLE) is the flag with the variable's value, if it has one.
option = $(if $(value $(2)),--$(1) "$$$(2)")

match = bin/experiments match --a "agent$(if $(PRESET), --preset $$PRESET)" --b "$$BASELINE" $(call option,boards,BOARDS)

.PHONY: all test bench bench-course studies default-studies report tables submission dist install clean need-go

all: need-go
	CGO_ENABLED=0 go build $(flags) -o bin/ $(programs)

test: need-go
	go test ./...

bench: all
	$(match) $(call option,time,TIME) --fresh --summary results/bench.json

bench-course: all
	$(match) --a-time 9.5s --b-playouts 1000000 --summary results/bench-course.json

studies: all
	bin/experiments study studies/*.toml --opponent "$$BASELINE" $(call option,boards,BOARDS) $(call option,preset,PRESET) \
		$(call option,games,GAMES) $(call option,timed-games,GAMES) $(call option,confirm,GAMES)

default-studies: all
	bin/experiments study studies/default/*.toml $(call option,boards,BOARDS) $(call option,games,GAMES)

report: all
	bin/experiments report $(call option,title,TITLE) $(call option,author,AUTHOR) $(call option,font,FONT)

tables: all
	bin/experiments tables

submission: all
	bin/experiments submission --id "$$ID" $(call option,course,COURSE)

dist: need-go
	CGO_ENABLED=0 go run $(flags) ./internal/release/dist $(call option,platforms,PLATFORMS) $(programs)

# Go's own folder for programs, unless PREFIX names another. A quoted or unexpanded ~ still means home.
install: need-go
	@case "$$PREFIX" in "") ;; "~"|"~/"*) export GOBIN="$$HOME$${PREFIX#?}/bin";; /*) export GOBIN="$$PREFIX/bin";; *) export GOBIN="$$PWD/$$PREFIX/bin";; esac; \
	CGO_ENABLED=0 go install $(flags) $(programs) && \
	echo "Installed in $$(dirname "$$(go list -f '{{.Target}}' ./experiments)"). With that folder in PATH, try: experiments match"

# Go fetches a newer Go itself where it can. One before 1.21 cannot even read go.mod.
need-go:
	@go list -m >/dev/null || { \
	echo "This needs Go $$(sed -n 's/^go //p' go.mod) or later. To install it, which needs no root:"; \
	echo "  1. Download the archive for your system from https://go.dev/dl/"; \
	echo "  2. mkdir -p ~/sdk && tar -C ~/sdk -xzf go1.*.tar.gz"; \
	echo '  3. export PATH=$$HOME/sdk/go/bin:$$PATH'; \
	exit 1; } >&2

clean:
	rm -rf bin dist
