# Copy this to .github/workflows/ in a clone of boltzcheck. It builds once, verifies in four shards, and
# joins them. Make the `report` job the required check.
name: claims
on: [push, pull_request]
permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: scripts/run --version
      - uses: actions/upload-artifact@v7
        with: {name: program, path: build/boltzcheck}

  verify:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with: {name: program}
      - name: Install the program's libraries
        run: |
          sudo apt-get update
          sed -n 's/^build //p' scripts/packages.txt | xargs sudo apt-get install -y
          chmod +x boltzcheck
      - run: >-
          ./boltzcheck verify --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          --json shard-${{ matrix.shard }}.json
      # A shard with a false claim fails, but it still has its results.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  report:
    needs: verify
    # A required check that is skipped counts as passed, so this one runs whatever came before.
    if: ${{ always() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with: {merge-multiple: true}
      - name: Install the program's libraries
        run: |
          sudo apt-get update
          sed -n 's/^build //p' scripts/packages.txt | xargs sudo apt-get install -y
          chmod +x boltzcheck
      - run: >-
          ./boltzcheck report shard-*.json --json certificate.json --html report.html
          --junit junit.xml --markdown "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: report
          path: |
            certificate.json
            report.html
            junit.xml
