# Needs Go, Node and make. `make help` lists the targets.

# The Go packages that lint-go, test-go and bench-go look at.
PKG ?= ./...
# Flags for the command that run and workshop start, or for Playwright.
ARGS ?=
# QUICK=1 leaves the page uncompressed, which saves most of a build's time.
QUICK ?=
# What dist builds for, and where it puts the files.
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
DIST ?= dist

BIN := bin/fleplay$(shell go env GOEXE 2>/dev/null)
NODE_MODULES := web/node_modules/.package-lock.json
GO_BUILD_FLAGS := -trimpath -ldflags='-s -w'
WASM := GOOS=js GOARCH=wasm

# Each tool is pinned in a module of its own, which keeps it out of what users install. Go caches the program.
tool = "$$(go -C .ci/tools/$(1) tool -n $(1))"

.DEFAULT_GOAL := build
.NOTPARALLEL:
.PHONY: help run workshop build dev site install dist clean
.PHONY: test test-go test-web test-extra test-extra-go test-extra-web chromium lint lint-go lint-web lint-workflows bench bench-go bench-web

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
	$(if $(QUICK),,go run ./cmd/internal/pack notices web/dist/THIRD-PARTY-NOTICES.txt)

install: site ## Install fleplay where `go install` puts programs (GOBIN)
	go install $(GO_BUILD_FLAGS) ./cmd/fleplay

dist: site ## Pack programs for Linux, macOS and Windows, and the npm tarball, into dist/
	go run ./cmd/internal/pack dist "$(DIST)" $(PLATFORMS)

clean: ## Remove what was built
	rm -rf bin dist .cache web/dist/* web/src/generated web/test-results

$(NODE_MODULES): web/package.json web/package-lock.json
	cd web && npm ci --include=dev --ignore-scripts --no-audit --no-fund

test: lint test-go test-web ## Run the linters, the Go tests and the tests in Chromium
	@$(if $(filter test-extra,$(MAKECMDGOALS)),,echo "Not run: the tests in Firefox and WebKit, with Hugo, Jekyll and nginx, and of the packages. 'make test-extra' runs them.")

lint: lint-go lint-web lint-workflows ## Run the linters and the type checker

# Patterns such as ./wasm match nothing on one of the two platforms, so each run gets the folders that it can load.
folders = $$($(1) go list -e -f '{{if or .GoFiles .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}' $(2) 2>/dev/null | sed 's|^$(CURDIR)|.|')
# Only packages with files of their own for WebAssembly can differ there.
wasm_only = $$(for folder in $(call folders,$(WASM),$(PKG)); do grep -qsE '^//go:build.* (js|wasm)' $$folder/*.go || ls $$folder/*_js.go $$folder/*_wasm.go 2>/dev/null | grep -q . && echo $$folder; done; true)

lint-go: ## Run golangci-lint and jsguard; PKG=./fle/... narrows them
	@set -e; native="$(call folders,,$(PKG))"; wasm="$(wasm_only)"; lint=$(call tool,golangci-lint); status=0; \
	test -n "$$native$$wasm" || { echo "No Go package matches $(PKG)"; exit 1; }; \
	if [ -n "$$native" ]; then echo golangci-lint; "$$lint" run $$native || status=1; fi; \
	if [ -n "$$wasm" ]; then guard=$(call tool,jsguard); \
		echo "golangci-lint, for WebAssembly"; $(WASM) "$$lint" run $$wasm || status=1; \
		echo jsguard; $(WASM) "$$guard" $$wasm || status=1; fi; \
	exit $$status

lint-web: site ## Run Biome and tsc
	cd web && npx biome check --error-on-warnings . && npx tsc --noEmit

lint-workflows:
	@echo actionlint; $(call tool,actionlint) .github/workflows/*.yml

# The race detector needs a C compiler on most systems, and does not exist on some.
race = $$(go list -race errors >/dev/null 2>&1 && echo -race || echo "Testing without -race, which this system lacks." >&2)

# Property tests are seeded, so that a run can be repeated. Another RAPID_SEED tries other cases.
export RAPID_SEED ?= 1

test-go: ## Run the Go tests; PKG=./fle/... narrows them
	go test $(race) -timeout 30m $(PKG)

chromium: $(NODE_MODULES)
	@cd web && node scripts/get-chromium.mjs

test-web: build chromium ## Run the tests in Chromium; ARGS=NAME narrows them
	cd web && npx playwright test $(ARGS)

test-extra: test-extra-go test-extra-web ## Run the slow tests, which need the programs that .ci/run installs

test-extra-go:
	@folders=$$(git grep -l '^//go:build extra' -- '*_test.go' | sed 's|^|./|; s|/[^/]*$$||' | sort -u); \
	test -z "$$folders" || go test -tags extra -run '^TestExtra' $$folders

test-extra-web: build chromium
	cd web && npx playwright test --config tests/extra.config.ts $(ARGS)

bench: bench-go bench-web ## Measure speed and size against baselines

bench-go: $(NODE_MODULES)
	@node web/scripts/bench-go.mjs $(PKG)

bench-web: build chromium
	@cd web; status=0; for bench in bench/*.bench.mjs; do echo "== web/$$bench"; node $$bench || status=1; done; exit $$status
