CLFUZZ = cargo run --release --locked --quiet --
DRIVERS ?= $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/clfuzz/drivers
TIME ?= 1m
SECONDS ?= 300

.PHONY: run test-setup test lint fuzz drivers

# Exit status 1 means that a driver's bug was found, which is success here.
run:
	@scripts/install-packages run
	cargo build --release --locked
	$(CLFUZZ) run --time $(TIME) --out out || [ $$? -eq 1 ]

# The packages are installed while the tests compile, unless the linker is among them.
test-setup:
	@command -v cc >/dev/null || scripts/install-packages test
	@cargo test --locked --no-run & scripts/install-packages test && scripts/install-piglit target/piglit; \
		installed=$$?; wait $$! && exit $$installed

# The tests spend much of their time waiting for drivers, so more of them run at once than there are cores.
# The corpus is replayed on the three drivers that corpus/known.toml must describe everywhere.
test: test-setup
	cargo test --locked -- --test-threads=$$(($$(nproc) + 1))
	"$${CARGO_TARGET_DIR:-target}/debug/clfuzz" replay corpus \
		--icd libpocl.so.2 --icd libRusticlOpenCL.so.1 --icd /usr/lib/oclgrind/liboclgrind-rt-icd.so

# Nothing is linked, so libfuzzer-sys is given a library's name in place of compiling its own.
lint:
	scripts/gallery-table --check
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --all-targets -- -D warnings
	CUSTOM_LIBFUZZER_PATH=/unused/libfuzzer.a \
		cargo clippy --locked --all-targets --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings

fuzz:
	@scripts/install-packages run
	@cargo fuzz --version >/dev/null 2>&1 || cargo install cargo-fuzz --locked
	cargo fuzz run -s none -O overnight -- -max_total_time=$(SECONDS)

drivers:
	@$(if $(filter 0,$(MESA)),true,scripts/install-mesa "$(DRIVERS)")
	@scripts/install-drivers "$(DRIVERS)" $(if $(INTEL),intel)
