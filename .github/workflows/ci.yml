name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  all:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # .ci/run needs root on Debian. Its tests wait for killed programs to vanish, so orphans must be reaped.
    container:
      image: golang:1.26-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v4
      - name: Let git read the checkout, which another user owns
        run: git config --global --add safe.directory "$PWD"
      - name: Keep Slurm on loopback
        run: echo "127.0.0.1 localhost $(hostname)" >/etc/hosts
      - run: .ci/run

  work:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go run ./cmd/tron bench --against HEAD^ --measure work
        env:
          GOFLAGS: -pgo=off
