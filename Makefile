CLFUZZ = cargo run --release --locked --quiet --
DRIVERS ?= $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/clfuzz/drivers
TIME ?= 1m
SECONDS ?= 300

.PHONY: run test lint fuzz drivers

# Exit status 1 means that a driver's bug was found, which is success here.
run:
	@scripts/install-packages run
	cargo build --release --locked
	$(CLFUZZ) run --time $(TIME) --out out || [ $$? -eq 1 ]

# The corpus is replayed on the three drivers that corpus/known.toml must describe everywhere.
test:
	@scripts/install-packages test
	@scripts/install-piglit target/piglit
	cargo test --locked
	"$${CARGO_TARGET_DIR:-target}/debug/clfuzz" replay corpus \
		--icd libpocl.so.2 --icd libRusticlOpenCL.so.1 --icd /usr/lib/oclgrind/liboclgrind-rt-icd.so

lint:
	scripts/gallery-table --check
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings

fuzz:
	@scripts/install-packages run
	@cargo fuzz --version >/dev/null 2>&1 || cargo install cargo-fuzz --locked
	cargo fuzz run -s none -O overnight -- -max_total_time=$(SECONDS)

drivers:
	@$(if $(filter 0,$(MESA)),true,scripts/install-mesa "$(DRIVERS)")
	@scripts/install-drivers "$(DRIVERS)" $(if $(INTEL),intel)
