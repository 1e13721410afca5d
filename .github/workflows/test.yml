name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    # As root on Debian, ./dev installs the system packages that it needs.
    container: python:3.11-bookworm
    strategy:
      fail-fast: false
      matrix:
        odoo: ["18.0", "19.0"]
    env:
      ODOO_SRC: /opt/odoo
    steps:
      - uses: actions/checkout@v4
        with:
          # The upgrade test installs an earlier release.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$PWD"
      - run: git clone --depth=1 --branch=${{ matrix.odoo }} https://github.com/odoo/odoo.git "$ODOO_SRC"
      - run: bash .ci/run
