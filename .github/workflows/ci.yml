name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: node scripts/install.mjs
      - run: npm run lint

  package:
    name: ${{ matrix.package }}
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        package:
          - session-format
          - session-store
          - session-handoff
          - session-import
          - session-catalog
          - session-export-html
          - session-export-text
          - session-redact
          - session-service
          - session-share
          - session-archive
          - session-backup
          - session-team
          - session-runtime
          - session-agent
          - cli
          - bench
          - web
          - release
    steps:
      - uses: actions/checkout@v4
      - if: matrix.package == 'release'
        uses: actions/setup-node@v4
        with:
          node-version: 24
      - if: matrix.package == 'release'
        run: sudo ln -s "$(command -v node)" /usr/local/bin/node24
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # The runner has chromium, Firefox, gh and Postgres. Tests on real transcripts skip, as those are not in the repository.
      - if: matrix.package == 'session-export-html'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq poppler-utils
      - if: matrix.package == 'release'
        run: sudo ln -s "$(command -v firefox)" /usr/local/bin/firefox-esr
      - if: matrix.package == 'session-archive'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq pgbouncer
      - if: matrix.package == 'cli'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq tmux zsh fish
      - run: node scripts/turbo.mjs run typecheck test --filter=@baton/${{ matrix.package }}

  agents:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # Ubuntu keeps an ordinary user from making the namespace that cuts the agents off from the network.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq tmux
      - run: npm run test:agents

  # The other suites lean on Linux (tmux, /proc, signals), so these run what differs and then the built program.
  platform:
    name: ${{ matrix.os }}, Node ${{ matrix.node }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: node scripts/turbo.mjs run build --filter=@baton/cli
      - run: npx vitest run --config ../../vitest.base.ts test/platform.test.ts
        working-directory: packages/session-store
      - run: node --test scripts/check-platform.mjs
