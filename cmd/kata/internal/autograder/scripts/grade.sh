#!/bin/sh
# Grades the workspace in the current folder, and shows the feedback in the run's
# summary. It fails if work that was attempted does not pass.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

from='@FROM@'
export GOBIN="$scratch" GOWORK=off
case $from in
*://*)
	git clone -q -- "${from%%#*}" "$scratch/source"
	case $from in *#*) git -C "$scratch/source" checkout -q "${from#*#}" ;; esac
	go install -C "$scratch/source" -trimpath ./cmd/kata
	;;
*) go install -trimpath "$from" ;;
esac

# This machine is thrown away afterwards, so it can do without a sandbox if it has none.
fallback=--no-sandbox=false
"$scratch/kata" sandbox >/dev/null || fallback=--no-sandbox
status=0
"$scratch/kata" grade . @WHAT@ --no-history "$fallback" --out "$scratch/marks" || status=1

# Indented, the page is a block of code, and nothing in it is taken for Markdown.
sed 's/^/    /' "$scratch"/marks/feedback/*.txt >>"${GITHUB_STEP_SUMMARY:-/dev/stdout}"
if grep -Eq '^ *"status": "(failed|unreadable)"' "$scratch/marks/marks.json"; then
	status=1
fi
exit $status
