# ORACLE is the pinned Python environment. ONLY filters by a regular expression,
# as in `make parity ONLY=linear/ridge`, and FLAGS goes to the target's command.
ORACLE ?= $(CURDIR)/.oracle
PYTHON := $(ORACLE)/bin/python
oracle = PYTHONPATH=$(CURDIR)/tools:$(CURDIR)/lessons:$(CURDIR)/mlref/sklearn $(PYTHON) -m oracle $(1) '$(value ONLY)' $(FLAGS)

# The assembly's generator is a module of its own, which ./... leaves out.
GENERATOR := mlref/internal/kernel/_asm
NUMERIC := ./mlref/... ./lessons $(patsubst %/twin.py,./%,$(wildcard lessons/*/twin.py))

.PHONY: test lint oracle fixtures parity parity-page twins mutants portability bench bench-page dist

test:
	go test ./...

lint: oracle
	@unformatted=$$(gofmt -l $$(git ls-files '*.go')); test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	go vet ./...
	go tool staticcheck ./...
	staticcheck=$$(go tool -n staticcheck) && cd $(GENERATOR) && go vet . && $$staticcheck .
	$(ORACLE)/bin/ruff check .
	$(ORACLE)/bin/ruff format --check .
	$(ORACLE)/bin/mypy $$(git ls-files '*.py')

oracle: $(PYTHON)

$(PYTHON):
	micromamba create --yes --quiet --prefix $(ORACLE) --file tools/oracle/environment.yml

fixtures: oracle
	$(call oracle,fixtures)

parity: oracle
	$(call oracle,parity)

parity-page: oracle
	$(call oracle,parity) --write-page

# The twins against the goldens, and then the tests that need Python.
twins: oracle
	go run ./tools/coursecheck drift --python $(PYTHON)
	COURSECHECK_PYTHON=$(PYTHON) go test -count=1 -timeout=3h ./tools/coursecheck -run '$(value ONLY)' $(FLAGS)
	$(if $(value ONLY),,COURSECHECK_PYTHON=$(PYTHON) go test -count=1 ./tools/cli ./lessons/... -run Notebook)

mutants:
	go run ./tools/mutants '$(value ONLY)'

# It expects an x86-64 Linux host with Debian's qemu-user-static, and a C compiler for the race detector.
# Vetting is left to lint, since it would add much time to each of these builds.
portability:
	go test -vet=off -tags noasm $(NUMERIC)
	GOAMD64=v3 go test -vet=off $(NUMERIC)
	GOARCH=arm64 go test -vet=off -exec qemu-aarch64-static $(NUMERIC)
	go test -vet=off -race $(NUMERIC)
	GOOS=darwin GOARCH=arm64 go build ./...
	GOOS=windows GOARCH=amd64 go build ./...

dist:
	go run ./tools/dist dist

# These two variables pin OpenBLAS to a slow kernel, which would flatter us.
fair := env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE

bench: oracle
	$(fair) $(call oracle,bench)

bench-page: oracle
	$(fair) $(call oracle,bench) --write-page
