#!/bin/sh
# Grades the workspace in the current folder, and shows the feedback in the run's
# summary. It fails if work that was attempted does not pass.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

unzip -q .github/kata/source.zip -d "$scratch"
GOWORK=off go build -C "$scratch/kata" -buildvcs=false -trimpath -o "$scratch/kata.exe" ./cmd/kata
# This machine is thrown away afterwards, so it can do without a sandbox if it has none.
fallback=--no-sandbox=false
"$scratch/kata.exe" sandbox >/dev/null || fallback=--no-sandbox
"$scratch/kata.exe" grade . @WHAT@ --no-history "$fallback" --out "$scratch/marks"

# Indented, the page is a block of code, and nothing in it is taken for Markdown.
sed 's/^/    /' "$scratch"/marks/feedback/*.txt >>"${GITHUB_STEP_SUMMARY:-/dev/stdout}"
if grep -Eq '^ *"status": "(failed|unreadable)"' "$scratch/marks/marks.json"; then
	exit 1
fi
