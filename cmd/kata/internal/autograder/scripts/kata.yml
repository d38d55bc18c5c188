name: kata
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - if: hashFiles('**/*_spec.rb', '**/test_*.py', '**/*_test.py') != ''
        run: sudo apt-get update && sudo apt-get install -y ruby-rspec python3-pytest
      - if: hashFiles('package.json') != ''
        run: npm install --ignore-scripts
      - run: sh .github/kata/grade.sh
