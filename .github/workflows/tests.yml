name: tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  all-checks:
    # Debian, for its browsers and PostgreSQL.
    runs-on: ubuntu-latest
    container: python:${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  lower-bounds:
    runs-on: ubuntu-latest
    container: python:3.11
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: bash .ci/system
      - run: python .ci/lowest.py > /tmp/lowest.txt
      - run: pip install --constraint /tmp/lowest.txt -e ".[dev]" -e examples/classics
      - run: pytest -n auto && sphinx-build -q -W -n docs docs/_build

  other-systems:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install ".[excel,postgres]"
      - run: boardkit play zoo --seats greedy,random --save zoo.json
      - run: boardkit replay zoo.json
      - run: boardkit play farm --seats reflex,reflex
      - run: boardkit simulate farm --seats reflex,reflex --games 50 --jobs 2
      - name: Migrate a released database
        shell: bash
        run: |
          cp tests/web/frozen/version-1.db tables.db
          python -c "from boardkit.web import create_app; create_app('tables.db')"
          boardkit tables export --db tables.db --to records
