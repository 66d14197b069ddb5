VERSION   ?= $(or $(shell git describe --tags --always --dirty 2>/dev/null),unknown)
BUILD     := -trimpath -ldflags '-s -w -X dicetui/internal/cli.release=$(VERSION)'
LINT      := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
# This saves the tests of the odds about a quarter of their time.
LESS_GC   := GOGC=400 GOMEMLIMIT=1GiB
FUZZTIME  ?= 5m
FUZZ      := go test -run '^$$' -fuzztime $(FUZZTIME) -fuzzminimizetime 2s
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
SHA256    := $(shell command -v sha256sum || echo shasum -a 256)

.PHONY: build run install test race lint bench bench-peer fuzz dist clean

build:
	CGO_ENABLED=0 go build $(BUILD) -o bin/ ./cmd/dicetui

run: build
	@bin/dicetui $(ARGS)

install:
	CGO_ENABLED=0 go install $(BUILD) ./cmd/dicetui
	@echo "installed $$(go list -f '{{.Target}}' ./cmd/dicetui)"

test:
	CGO_ENABLED=0 $(LESS_GC) go test ./...

# The race detector needs a C compiler.
race:
	CGO_ENABLED=1 $(LESS_GC) go test -race -short ./...

lint:
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "needs gofmt: $$unformatted"; exit 1; }
	go vet ./...
	$(LINT) run ./...

bench:
	go test -p 1 -run '^$$' -bench . -benchmem ./...

# The only target that needs Node.
bench-peer: build
	cd bench/peer && npm install --silent --no-package-lock && go run . ../../bin/dicetui

# Go runs one fuzz test at a time.
fuzz:
	set -e; for package in $$(go list ./...); do \
		for test in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			$(FUZZ) -fuzz "^$$test\$$" $$package; \
		done; \
	done

dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=dicetui-$(VERSION)-$$os-$$arch; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build $(BUILD) -o dist/$$name/ ./cmd/dicetui; \
		cp -R README.md CHANGELOG.md docs dist/$$name/; \
		go run ./tools/pack dist/$$name; \
	done
	cd dist && $(SHA256) dicetui-* > SHA256SUMS

clean:
	rm -rf bin dist bench/peer/node_modules
