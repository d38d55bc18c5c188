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
*) GOMODCACHE=$scratch/modules go install -modcacherw -trimpath "$from" ;; # tests may read the usual cache
esac

status=0
"$scratch/kata" grade . @WHAT@ --no-history --out "$scratch/marks" || status=1

# Indented, the page is a block of code, and nothing in it is taken for Markdown.
sed 's/^/    /' "$scratch"/marks/feedback/*.txt >>"${GITHUB_STEP_SUMMARY:-/dev/stdout}"
if grep -Eq '^ *"status": "(failed|unreadable)"' "$scratch/marks/marks.json"; then
	status=1
fi
exit $status
