# Flags for `quarry up` or the benchmarks, as in: make run ARGS="--addr 0.0.0.0:8080"
ARGS ?=

export CGO_ENABLED := 0
# The Go that builds Quarry also compiles submissions, even if the go command had to download it.
export PATH := $(shell go env GOROOT)/bin:$(PATH)

PRIVILEGED := $(CURDIR)/scripts/privileged
LINTER_VERSION := v2.15.0
LINTER := bin/tools/golangci-lint-$(LINTER_VERSION)

.PHONY: run build test bench lint test-cgroup2

run: build
	@scripts/install-packages run
	@exec '$(PRIVILEGED)' bin/quarry up $(ARGS)

build:
	go build -o bin/quarry ./cmd/quarry
	go build -o bin/quarry-web ./cmd/web
	go build -o bin/quarry-worker ./cmd/worker

# Tests are built as the caller and run as root, one package at a time since they time programs.
test: build
	@scripts/install-packages test
	QUARRY_TEST_BIN='$(CURDIR)/bin' go test -p 1 -count 1 -timeout 15m -exec "'$(PRIVILEGED)'" ./...

bench: build
	@scripts/install-packages bench
	go build -o bin/quarry-bench ./bench
	@'$(PRIVILEGED)' bin/quarry-bench $(ARGS)

test-cgroup2: build
	@scripts/install-packages guest
	go test -c -o bin/ ./internal/sandbox ./internal/judge
	'$(PRIVILEGED)' scripts/guest/boot

lint: $(LINTER)
	go build ./...
	GOARCH=arm64 go build ./...
	$(LINTER) run ./...

$(LINTER):
	GOBIN='$(CURDIR)/bin/tools' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
	mv bin/tools/golangci-lint $@
