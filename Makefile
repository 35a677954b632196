# See README.md. Variables reach the commands through the environment, so
# spaces and quotes in them need no escaping.
TIME     ?= 150ms
BASELINE ?= baseline
export TIME BASELINE PRESET BOARDS GAMES ID COURSE TITLE AUTHOR FONT

# $(call option,flag,VARIABLE) is the flag with the variable's value, if it has one.
option = $(if $(value $(2)),--$(1) "$$$(2)")

match = bin/experiments match --a "agent$(if $(PRESET), --preset $$PRESET)" --b "$$BASELINE" $(call option,boards,BOARDS)

.PHONY: all test bench bench-course studies default-studies report tables submission clean

all:
	CGO_ENABLED=0 go build -trimpath -buildvcs=false -o bin/ ./agent ./baseline ./experiments ./games/...

test:
	go test ./...

bench: all
	$(match) --time "$$TIME" --fresh --summary results/bench.json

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

clean:
	rm -rf bin dist
