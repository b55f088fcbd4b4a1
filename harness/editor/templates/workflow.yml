name: Test
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install vendor/*.whl
      - run: pyatari doctor --install
      - run: pyatari check game.bas --category PUR-120
      - run: pytest --atari-cov
      - run: pytest --atari-packed=PUR-120
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: atari-failures
          path: atari-failures
