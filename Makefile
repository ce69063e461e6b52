CLFUZZ = cargo run --release --locked --quiet --
DRIVERS ?= $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/clfuzz/drivers
TIME ?= 1m
SECONDS ?= 300
STATE = $(or $(CLFUZZ_OUT),triage)/.state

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
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings

# libFuzzer would take hours to grow inputs from nothing, so it starts from some random ones.
# It ends with an error if any input found a new divergence, which is success here. Anything in `trouble` is not.
fuzz:
	@scripts/install-packages run
	@cargo fuzz --version >/dev/null 2>&1 || cargo install cargo-fuzz --locked
	@[ -d fuzz/corpus/differential ] || { mkdir -p fuzz/corpus/differential \
		&& head -c 65536 /dev/urandom | split -b 4096 - fuzz/corpus/differential/; }
	@mkdir -p "$(STATE)" && : >"$(STATE)/trouble"
	cargo fuzz run -s none -O differential -- -fork=$$(nproc) -ignore_crashes=1 -len_control=0 -max_total_time=$(SECONDS) \
		|| [ -s "$(STATE)/trouble" ] || [ -n "$$(find fuzz/artifacts/differential -type f -newer "$(STATE)/trouble")" ]
	@! grep . "$(STATE)/trouble"

drivers:
	@scripts/install-mesa "$(DRIVERS)"
	@scripts/install-drivers "$(DRIVERS)" $(if $(INTEL),intel)
