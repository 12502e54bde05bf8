# Needs Go, Node and make; each target fetches the rest. `make help` lists the targets.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
# More arguments for what a target runs, as in: make run ARGS='--addr :9000'
ARGS ?=
# Where `make dev` runs the server, behind Vite.
DEV_ADDR ?= 127.0.0.1:8080
PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
DIST ?= dist
# Which fuzzers `make fuzz` runs, for how long each, and in how many MiB.
FUZZ ?= Fuzz
FUZZTIME ?= 2m
FUZZMEMORY ?= 1024
# What guides them: our code, and the parsers under it. `go test -fuzz` would take minutes to instrument SQLite too.
FUZZ_GUIDES := $(patsubst %,-gcflags=%/...=-d=libfuzzer,glimwick github.com/yuin github.com/pelletier)
GOLANGCI_VERSION := v2.15.0
GOLANGCI_LINT ?= bin/tools/$(GOLANGCI_VERSION)/golangci-lint
# The last release, which today's binary is measured and tested against.
RELEASE := bin/releases/42eb0e8/glimwick
BASELINE ?= $(RELEASE)

PACKAGES := node_modules/.package-lock.json
# What `make dist` runs, which is a Go module of its own.
PACKER := server/cmd/release
PEERS := server/bench/compare/peers
BUNDLE := web/dist/index.html
# Folders are listed too, so that deleting a file rebuilds the bundle.
BUNDLE_SOURCES := $(shell find web/src web/public shared ! -name '*.go' ! -name '*.test.ts' ! -path '*/testdata*' 2>/dev/null) \
	$(wildcard web/*.html web/vite.config.ts web/precompress/main.go web/locales/*.po web/locales/tools/*.ts)

# Everything is compiled with one set of flags, so the binary, the tests and the linter share one build cache.
export CGO_ENABLED := 0
export GOFLAGS := $(filter-out -trimpath,$(shell go env GOFLAGS)) -trimpath
# The one other set is the race detector's, which needs a C compiler. SQLite is translated C, whose pointer arithmetic
# is not checked. It must be instrumented all the same: the linker may take a generic function from any package, and a
# copy without instrumentation makes the detector report races that are none.
GO_TEST_RACE := CGO_ENABLED=1 go test -vet=off -race -gcflags='modernc.org/...=-d=checkptr=0'
# These packages start no goroutine, so the race detector would only make their tests ten times slower.
SEQUENTIAL := ./server ./server/internal/engine/match/... ./server/internal/game/... ./shared/...

# The files with the build tag infra, and the tests in them.
INFRA_FILES = $(shell grep -rl --include '*_test.go' '^//go:build.*infra' ./server)
INFRA_TESTS = $(shell sed -En 's/^func ((Test|Fuzz|Example)[[:alnum:]_]*).*/\1/p' $(INFRA_FILES) | paste -sd '|' -)
# With that tag, all of this package's tests run on PostgreSQL.
STORE := ./server/internal/store/

# Property tests draw the same cases on every run. RAPID_SEED=0 draws new ones.
export RAPID_SEED ?= 1

.DELETE_ON_ERROR:
.PHONY: build run dev cluster test lint test-go test-race test-web test-journeys test-browser test-engines test-infra test-infra-store test-infra-go test-infra-browser soak fuzz generate translations bench bench-release bench-prefetch bench-go bench-leaderboard bench-weights bench-comeback bench-cluster bench-browser admin-picture bench-load bench-feel screenshot tuning install dist clean help

build: $(BUNDLE) ## Build bin/glimwick, with the pages inside it
	go build -ldflags '-X main.version=$(VERSION)' -o bin/glimwick ./server/cmd/glimwick

run: build ## Build and serve
	bin/glimwick serve $(ARGS)

dev: $(PACKAGES) ## Serve through Vite, which reloads the pages as you edit them
	go build -o bin/glimwick-dev ./server/cmd/glimwick
	@echo "Open the link that Vite prints, below the server's own."
	@bin/glimwick-dev serve --addr $(DEV_ADDR) $(ARGS) & server=$$!; \
	trap 'kill $$server 2>/dev/null; wait' EXIT; trap exit INT TERM; \
	GLIMWICK_DEV_SERVER=$(DEV_ADDR) npx vite web --clearScreen false

cluster: bin/cluster ## Serve from three nodes on NATS and PostgreSQL, behind nginx; needs Linux
	bin/cluster $(ARGS)

# The build comes first, as the rest reuse what it compiles. The browser tests have the cores to themselves.
test: build ## Run the linters, the Go and TypeScript tests, and the main journeys in a browser
	$(MAKE) -j2 test-go test-web lint
	$(MAKE) test-journeys

lint: $(PACKAGES) $(GOLANGCI_LINT) ## Run golangci-lint, Biome and tsc
	GOOS=linux $(GOLANGCI_LINT) run --allow-parallel-runners
	cd $(PACKER) && $(if $(findstring /,$(GOLANGCI_LINT)),'$(abspath $(GOLANGCI_LINT))',$(GOLANGCI_LINT)) run --allow-parallel-runners
	npx biome ci .
	npx tsc -p web
	npx tsc -p web/locales

# Many tests wait for a real clock, so more of them run at once than there are cores. Vetting is left to `make lint`.
test-go: $(PACKAGES) ## Run the Go tests
	go test -vet=off -p 4 -parallel 8 ./... $(ARGS)
	go -C $(PACKER) test -vet=off . $(ARGS)

test-race: $(PACKAGES) ## Run the Go tests under the race detector; needs a C compiler
	$(GO_TEST_RACE) -p 4 -parallel 8 $(filter-out $(shell go list $(SEQUENTIAL)),$(shell go list ./...)) $(ARGS)

test-web: $(PACKAGES) ## Run the TypeScript unit tests
	npx vitest run --config web/vitest.config.ts

# A journey mostly waits for a round's clock, so there are more workers than cores.
test-journeys: build ## Run the browser tests that are tagged @journey, in Chromium
	npx playwright test --config web/playwright.config.ts --grep @journey --workers 3 --output test-results/journeys $(ARGS)

test-browser: build ## Run all other browser tests
	npx playwright test --config web/playwright.config.ts --grep-invert @journey $(ARGS)

test-engines: build ## Play, host and reconnect in Firefox and WebKit; needs Linux
	PATH="$$PATH:$(CURDIR)/bin/tools/geckodriver/bin" npx playwright test --config web/e2e/engines/playwright.config.ts $(ARGS)

# Each run has a log of its own, so that a rare failure is still there after the next run has passed.
test-infra: bin/cluster ## Test on PostgreSQL and a cluster, through nginx and Caddy, and what dist and install make; soak for a minute
	@mkdir -p test-results
	bash -o pipefail -c '{ $(MAKE) -k -j1 test-infra-store test-infra-go test-infra-browser && $(MAKE) soak ARGS=-short; } 2>&1 | tee test-results/infra-$$(date +%Y%m%d-%H%M%S).log'

test-infra-store: ## Run only the store's tests, on PostgreSQL
	$(GO_TEST_RACE) -tags infra -count 1 -parallel 4 $(STORE) $(ARGS)

test-infra-go: build ## Run only the other Go tests of test-infra
	$(GO_TEST_RACE) -tags infra -count 1 -p 1 -parallel 4 -run '^($(INFRA_TESTS))' $(filter-out $(STORE),$(sort $(dir $(INFRA_FILES)))) $(ARGS)

test-infra-browser: bin/cluster ## Run only the browser tests of test-infra
	npx playwright test --config web/e2e/infra/playwright.config.ts $(ARGS)

soak: build ## Give the server ten bad minutes with 1,000 players, and check what is left; needs Linux
	go run ./server/bench/soak $(ARGS)

# The cap comes after the build, which needs more. Left alone, Go would spend a minute on shrinking each input that it keeps.
fuzz: ## Run each fuzzer in turn; FUZZ=Name runs one
	@grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z]*' server shared | grep '$(FUZZ)' | while IFS=': ' read -r file _ name; do \
		echo "$$name, in $$file" && go test -c $(FUZZ_GUIDES) -o bin/fuzz "./$${file%/*}" && \
		(cd "$${file%/*}" && ulimit -d $$(($(FUZZMEMORY) * 1024)) && '$(CURDIR)/bin/fuzz' -test.run '^$$' -test.fuzz "^$$name$$" -test.parallel 1 \
			-test.fuzztime $(FUZZTIME) -test.fuzzminimizetime 20x -test.fuzzcachedir '$(CURDIR)/bin/corpus') || exit; \
	done

# The game and the protocol come first, as the other generators import what those write.
generate: ## Rewrite the generated codecs, tables and docs
	go generate ./server/internal/game ./shared/...
	go generate ./...
	go test -trimpath ./shared/protocol -run Golden -update
	go test -trimpath ./server/internal/service/replay ./server/internal/service/checkpoint -run StoredSchema -update
	$(MAKE) translations

translations: $(PACKAGES) ## Bring the PO files in web/locales up to date with the messages in the source
	npx lingui extract --config web/locales/lingui.config.ts --clean --workers 1

bench: bin/compare $(RELEASE) $(PEERS)/$(PACKAGES) ## Compare with bare TCP, the release, Bun, Socket.IO and Colyseus; needs Linux and two quiet cores
	npx tsc -p $(PEERS)
	bin/compare $(ARGS)

bench-release: bin/compare $(BASELINE) ## Compare CPU and memory with the release's, side by side; needs Linux and two quiet cores
	bin/compare -parts baseline -baseline '$(BASELINE)' $(ARGS)

bench-prefetch: bin/compare ## Compare CPU and memory with those of a build that does not prefetch; needs the same
	go build -tags noprefetch -o bin/glimwick-noprefetch ./server/cmd/glimwick
	bin/compare -parts baseline -baseline bin/glimwick-noprefetch $(ARGS)

bench-go: ## Run the Go benchmarks
	go test -run '^$$' -bench . -benchmem ./...

bench-leaderboard: ## Time reading and saving with a million results
	go run ./server/bench/leaderboard $(ARGS)

bench-weights: build ## Measure what rooms, people and bots cost a server, for admission's weights
	go run ./server/bench/weights $(ARGS)

bench-comeback: build ## Time 1,000 players' return after a restart, in plain and under TLS; needs Linux and two quiet cores
	go build -o bin/comeback ./server/bench/comeback
	taskset -c 1 bin/comeback $(ARGS)

bench-cluster: build ## Time a cluster's directory, and measure what its parts spend; needs what cluster does
	go run ./server/bench/cluster $(ARGS)

bench-browser: build $(BASELINE) ## Measure the page's frame rate and its CPU at rest; ARGS=heap measures its heap over 30 rounds
	BASELINE='$(abspath $(BASELINE))' npx playwright test --config web/bench/playwright.config.ts $(or $(ARGS),frames idle)

bench-feel: $(PACKAGES) ## Measure the lag from a key press to another's screen, and what bad links do, in virtual time
	npx vitest run --config web/lockstep/bench.config.ts $(ARGS)

bench-load: build ## Measure the bytes and the seconds from opening the page to moving
	npx playwright test --config web/bench/playwright.config.ts load.bench

screenshot: build ## Remake docs/screenshot.png, the link preview and the app icons
	npx playwright test --config web/bench/pictures.config.ts

tuning: ## Play bot rounds, and check the game's balance against its targets
	go run ./server/bench/tuning $(ARGS)

admin-picture: build ## Save docs/admin.png, the admin panel under 2,000 players; best on a quiet machine
	npx playwright test --config web/bench/playwright.config.ts admin.bench

install: build ## Copy the binary to PREFIX/bin
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 bin/glimwick '$(DESTDIR)$(PREFIX)/bin/glimwick'

dist: $(BUNDLE) ## Pack a release for each of PLATFORMS into DIST, with packages and an image for Linux
	go -C $(PACKER) build -o '$(CURDIR)/bin/release' .
	bin/release '$(DIST)' '$(VERSION)' $(PLATFORMS)

clean: ## Delete what was built, but not ./data
	rm -rf bin dist test-results web/dist/*

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-18s %s\n", $$1, $$2 }' Makefile

bin/cluster: build
	go build -o $@ ./server/cmd/cluster

bin/compare: build
	go build -o $@ ./server/bench/compare

# Any commit's binary, built out of git's history by that commit's own Makefile.
bin/releases/%/glimwick:
	@git cat-file -e '$*^{commit}' || { echo "Commit $* is not in this clone: run git fetch --unshallow." >&2; exit 1; }
	source=$$(mktemp -d) && trap 'rm -rf "$$source"' EXIT && git archive $* | tar -x -C "$$source" && \
		$(MAKE) -C "$$source" build VERSION=$* && mkdir -p $(@D) && cp "$$source/bin/glimwick" $@

$(PACKAGES): package-lock.json
	npm ci

$(PEERS)/$(PACKAGES): $(PEERS)/package-lock.json
	cd $(PEERS) && npm ci --loglevel=error

$(BUNDLE): $(PACKAGES) $(BUNDLE_SOURCES)
	npx vite build web --logLevel warn
	go run ./web/precompress web/dist

bin/tools/%/golangci-lint:
	GOBIN='$(abspath $(@D))' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*
