name: CI

on:
  push:
    branches: [main]
  pull_request:

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # The known issues are those of Debian 12's drivers.
    container:
      image: rust:1.95-bookworm
      # Some tests make namespaces with bwrap.
      options: --privileged
    steps:
      - uses: actions/checkout@v4
      - run: rustup component add rustfmt clippy
      - run: bash .ci/run
