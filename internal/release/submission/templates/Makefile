# `make` builds the agent as @PROGRAM@. It needs Go @GO_VERSION@ or later, and no network.
GO ?= go

export CGO_ENABLED = 0
export GOPROXY = off
export GOTOOLCHAIN = local
export GOWORK = off

# Go decides what is out of date.
.PHONY: @PROGRAM@ need-go clean

@PROGRAM@: need-go
	cd src && GO111MODULE=on GOFLAGS= "$(GO)" build -mod=vendor -buildvcs=false -o ../@PROGRAM@ ./agent

need-go:
	@case "$$(GO111MODULE=off GOFLAGS= "$(GO)" list -f '{{context.ReleaseTags}}' runtime 2>/dev/null)" in \
	*go@GO_VERSION@*) ;; \
	*) echo "Go @GO_VERSION@ or later is needed, and was not found. To install Go, which needs no root:"; \
	   echo "  1. Download the archive for your system from https://go.dev/dl/"; \
	   echo "  2. mkdir -p ~/sdk && tar -C ~/sdk -xzf go1.*.tar.gz"; \
	   echo '  3. make GO=$$HOME/sdk/go/bin/go'; \
	   exit 1;; \
	esac >&2

clean:
	rm -f @PROGRAM@
