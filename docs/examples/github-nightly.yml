# A nightly fuzzing job for GitHub Actions. Copy it to .github/workflows/ in your driver's repository, adapt the step
# that builds the driver, and set the repository variable CLFUZZ_REPOSITORY to the git URL of clfuzz.
name: clfuzz

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: Findings to accept as known issues, separated by spaces
        required: false

# Two nights at once would each save a cache that lacks the other's findings.
concurrency: clfuzz

jobs:
  fuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 300
    env:
      ICD: build/driver.icd
      FUZZ_FLAGS: --time 2h
      ACCEPT: ${{ inputs.accept }}
      CLFUZZ_REPOSITORY: ${{ vars.CLFUZZ_REPOSITORY }}
    steps:
      - uses: actions/checkout@v4

      - name: Install clfuzz
        run: |
          sudo apt-get update
          sudo apt-get install -y ocl-icd-opencl-dev
          cargo install --locked --git "$CLFUZZ_REPOSITORY" clfuzz

      # This step must leave the file that ICD names, which holds the path of the driver's library.
      - name: Build the driver
        run: cmake -B build && cmake --build build

      - uses: actions/cache/restore@v4
        with:
          path: nightly
          key: clfuzz-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: clfuzz-

      # Exit status 1 of `run` and `triage` can stand for a case that is only pending, so `status` decides.
      - name: Fuzz
        run: |
          test -e nightly/known.toml || clfuzz accept --published --icd "$ICD" --versions '*' --known nightly/known.toml
          for bug in $ACCEPT; do clfuzz accept "nightly/findings/$bug" --versions '*' --known nightly/known.toml; done
          clfuzz run $FUZZ_FLAGS --icd "$ICD" --build "$GITHUB_SHA" --out nightly/findings --known nightly/known.toml --junit results.xml || test $? -eq 1
          timeout --foreground --preserve-status 1h clfuzz triage --icd "$ICD" --out nightly/findings --known nightly/known.toml || test $? -eq 1
          clfuzz report nightly/findings --known nightly/known.toml
          clfuzz status nightly/findings --known nightly/known.toml --junit results.xml

      # A red night must keep its findings too. A cache cannot be overwritten, so each night has a key of its own.
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: nightly
          key: clfuzz-${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: clfuzz
          path: |
            nightly
            results.xml
          include-hidden-files: true
