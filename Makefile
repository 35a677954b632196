# See README.md. Variables reach the commands through the environment, so
# spaces and quotes in them need no escaping.
export TIME BASELINE PRESET BOARDS GAMES PLAYOUTS ITERATIONS WITHIN RELEASE ID COURSE TITLE AUTHOR FONT PLATFORMS PREFIX

# The variables that each target takes. The other targets take none.
takes.homework        = ID AUTHOR TITLE FONT PRESET REMAKE BOARDS BASELINE WITHIN PLAYOUTS ITERATIONS
takes.bench           = PRESET BOARDS BASELINE GAMES TIME PLAYOUTS ITERATIONS
takes.bench-course    = PRESET BOARDS BASELINE
takes.studies         = PRESET BOARDS BASELINE GAMES WITHIN PLAYOUTS ITERATIONS
takes.default-studies = $(takes.studies)
takes.classic-studies = $(takes.studies)
takes.ladder          = RELEASE
takes.report          = AUTHOR TITLE FONT PRESET
takes.submission      = ID COURSE PRESET
takes.dist            = PLATFORMS
takes.install         = PREFIX

# A variable on the command line that no goal takes is refused, and so is a misspelt one. Those of
# the environment are not, since TIME, ID or PREFIX may be there for another program.
for-tools := GO% CGO_% CC DARKCHESS_% PATH HOME TMPDIR SHELL MAKE%
given     := $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(if $(value $(name)),$(name))))
taken     := $(sort $(foreach goal,$(MAKECMDGOALS),$(takes.$(goal))))
unused    := $(sort $(filter-out $(taken) $(for-tools),$(given)) $(filter GO,$(given)))
ifneq ($(unused),)
$(error `$(strip make $(MAKECMDGOALS))` cannot use $(unused). It takes $(or $(taken),no variable))
endif

ifneq ($(and $(filter REMAKE,$(taken)),$(filter-out 0 1,$(value REMAKE))),)
$(error REMAKE is 1 to remake the weights or 0 to keep them, not "$(value REMAKE)")
endif

programs = ./agent ./baseline ./experiments ./games/...
flags    = -trimpath -buildvcs=false

# $(call option,flag,VARIABLE) is the flag with the variable's value, if it has one.
option = $(if $(value $(2)),--$(1) "$$$(2)")

count = $(call option,playouts,PLAYOUTS) $(call option,iterations,ITERATIONS)
match = bin/experiments match $(call option,preset,PRESET) $(call option,opponent,BASELINE) $(call option,boards,BOARDS)
study = bin/experiments study $(call option,preset,PRESET) $(call option,opponent,BASELINE) $(call option,boards,BOARDS) \
	$(call option,games,GAMES) $(count) $(if $(WITHIN),--within "$$WITHIN" --confirm 0)
text  = $(call option,title,TITLE) $(call option,author,AUTHOR) $(call option,font,FONT)
began := $(shell date +%s)

# Several goals run in their order, as in `make weights all`.
.NOTPARALLEL:
.PHONY: all test weights homework bench bench-course studies default-studies classic-studies ladder played report bundle tables submission dist install clean need-go

all: need-go
	CGO_ENABLED=0 go build $(flags) -o bin/ $(programs)

test: need-go
	go test ./...

# The homework's pre-processing. The next `make` builds the agent with the new files.
weights: need-go
	CGO_ENABLED=0 go run $(flags) ./weights

homework: all
	bin/experiments homework --id "$$ID" $(text) $(call option,boards,BOARDS) $(call option,opponent,BASELINE) \
		$(call option,preset,PRESET) $(if $(filter 1,$(value REMAKE)),--remake-weights) $(count) $(call option,within,WITHIN) --began $(began)

# The matches leave the checkout as it is. A report takes them from runs/.
bench: all
	$(match) $(call option,time,TIME) $(count) $(call option,games,GAMES) --fresh --summary runs/bench.json

bench-course: all
	$(match) --a-time 9.5s --b-playouts 1000000 --title "The course's time" --summary runs/bench-course.json

studies default-studies: all
	$(study) $(if $(filter classic,$(value PRESET)),studies/classic,studies)/*.toml

classic-studies: all
	$(study) studies/classic/*.toml

# RELEASE is the agent of release 0.1.0. Its name on the ladder is that of its file.
ladder: all
	$(if $(RELEASE),cp "$$RELEASE" bin/agent-0.1.0)
	bin/experiments tournament --deals 20 --playouts 2000 --out runs/ladder baseline "agent --preset classic" $(if $(RELEASE),bin/agent-0.1.0) agent
	bin/experiments rate --name ladder runs/ladder

played:
	@for name in bench.json bench-course.json; do \
	if [ -f runs/$$name ] && ! [ results/$$name -nt runs/$$name ] && ! cmp -s runs/$$name results/$$name; then \
	echo "Taking runs/$$name as results/$$name"; mkdir -p results && cp runs/$$name results/$$name || exit; fi; done

report: all played
	bin/experiments report $(text) $(call option,preset,PRESET)

# For results that are to be committed.
bundle: all played
	bin/experiments report --bundle

tables: all
	bin/experiments tables

submission: all
	bin/experiments submission --id "$$ID" $(call option,course,COURSE) $(call option,preset,PRESET)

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

# Only what `make` and `make dist` built. Settings, endgame tables and a zip to hand in stay.
built = $(addprefix bin/,agent baseline experiments $(notdir $(wildcard games/cmd/* games/*/cmd/*)))
clean:
	rm -f $(built) $(built:=.exe) dist/darkchess-*.tar.gz dist/darkchess-*.zip dist/SHA256SUMS
	@rmdir bin dist 2>/dev/null || true
