# `make` builds the agent as {{.Program}}. `make weights` is the pre-processing: see src/README.md.
# Both need Go {{.GoVersion}} or later, and no network.
GO ?= go

export CGO_ENABLED = 0
export GOPROXY = off
export GOTOOLCHAIN = local
export GOWORK = off

ifeq ($(origin PRESET),command line)
$(error this Makefile cannot use PRESET: the agent plays the preset {{.Preset}}, which src/agent/preset.go names)
endif

go-in-src = cd src && GO111MODULE=on GOFLAGS="-mod=vendor -buildvcs=false -trimpath" "$(GO)"

# Go decides what is out of date.
.PHONY: {{.Program}} weights need-go clean
.NOTPARALLEL:

{{.Program}}: need-go
	$(go-in-src) build -o ../{{.Program}} ./agent

weights: need-go
	$(go-in-src) run ./weights

need-go:
	@case "$$(GO111MODULE=off GOFLAGS= "$(GO)" list -f '{{"{{context.ReleaseTags}}"}}' runtime 2>/dev/null)" in \
	*go{{.GoVersion}}*) ;; \
	*) echo "Go {{.GoVersion}} or later is needed, and was not found. To install Go, which needs no root:"; \
	   echo "  1. Download the archive for your system from https://go.dev/dl/"; \
	   echo "  2. mkdir -p ~/sdk && tar -C ~/sdk -xzf go1.*.tar.gz"; \
	   echo '  3. make GO=$$HOME/sdk/go/bin/go'; \
	   exit 1;; \
	esac >&2

clean:
	rm -f {{.Program}}
