# Needs Go, Node and make. `make help` lists the targets.

# The Go packages that lint-go, test-go and bench-go look at.
PKG ?= ./...
# Flags for the command that run and workshop start.
ARGS ?=
# QUICK=1 leaves the page uncompressed, which saves most of a build's time.
QUICK ?=

BIN := bin/fleplay$(shell go env GOEXE 2>/dev/null)
NODE_MODULES := web/node_modules/.package-lock.json
GO_BUILD_FLAGS := -trimpath -ldflags='-s -w'
WASM := GOOS=js GOARCH=wasm

# Each tool is pinned in a module of its own, which keeps it out of what users install. Go caches the program.
tool = "$$(go -C .ci/tools/$(1) tool -n $(1))"

.DEFAULT_GOAL := build
.NOTPARALLEL:
.PHONY: help run workshop build dev site install dist clean test lint lint-go lint-web test-go test-web bench bench-go bench-web

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

run: dev ## Build and serve the playground on this computer
	$(BIN) serve $(ARGS)

workshop: build ## Build and serve a workshop on the local network
	$(BIN) workshop $(ARGS)

build: site ## Build bin/fleplay, with the page inside
	go build $(GO_BUILD_FLAGS) -o $(BIN) ./cmd/fleplay

dev: ## Build bin/fleplay quickly, without compressing the page
	@$(MAKE) --no-print-directory build QUICK=1

site: $(NODE_MODULES) ## Build only the page, into web/dist
	node web/build.mjs $(if $(QUICK),--quick)

install: site ## Install fleplay where `go install` puts programs (GOBIN)
	go install $(GO_BUILD_FLAGS) ./cmd/fleplay

clean: ## Remove what was built
	rm -rf bin dist .cache web/dist/* web/src/generated web/test-results

$(NODE_MODULES): web/package.json web/package-lock.json
	cd web && npm ci --include=dev --no-audit --no-fund

test: lint test-go test-web ## Run the linters, the Go tests and the tests in Chromium

lint: lint-go lint-web ## Run the linters and the type checker

# Patterns such as ./wasm match nothing on one of the two platforms, so each run gets the folders that it can load.
folders = $$($(1) go list -e -f '{{if or .GoFiles .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}' $(2) 2>/dev/null | sed 's|^$(CURDIR)|.|')
# Only packages with files of their own for WebAssembly can differ there.
wasm_only = $$(for folder in $(call folders,$(WASM),$(PKG)); do grep -qsE '^//go:build.* (js|wasm)' $$folder/*.go || ls $$folder/*_js.go $$folder/*_wasm.go 2>/dev/null | grep -q . && echo $$folder; done; true)

lint-go: ## Run golangci-lint and jsguard; PKG=./fle/... narrows them
	@set -e; native="$(call folders,,$(PKG))"; wasm="$(wasm_only)"; lint=$(call tool,golangci-lint); \
	test -n "$$native$$wasm" || { echo "No Go package matches $(PKG)"; exit 1; }; \
	if [ -n "$$native" ]; then echo golangci-lint; "$$lint" run $$native; fi; \
	if [ -n "$$wasm" ]; then guard=$(call tool,jsguard); \
		echo "golangci-lint and jsguard, for WebAssembly"; $(WASM) "$$lint" run $$wasm; $(WASM) "$$guard" $$wasm; fi

lint-web: site ## Run Biome and tsc
	cd web && npx biome check --error-on-warnings . && npx tsc --noEmit

test-go: ## Run the Go tests; PKG=./fle/... narrows them
	go test $(PKG)

test-web: build ## Run the tests in Chromium
	cd web && npx playwright test

bench: bench-go bench-web ## Measure speed and size against baselines

bench-go:
	go test -p 1 -run '^$$' -bench '^BenchmarkRatio' $(PKG)

bench-web: build
	@set -e; for bench in web/bench/*.bench.mjs; do echo "== $$bench"; node $$bench; done
