#!/bin/sh
# Gradescope runs this once, with a network, to build the image that marks each hand-in.
set -eu
root=${AUTOGRADER:-/autograder}
PATH=$root/go/bin:$PATH
export HOME="${HOME:-/root}"

if ! command -v go >/dev/null; then
	command -v curl >/dev/null || { apt-get update && apt-get install -y curl; }
	curl -fsSL "https://go.dev/dl/go1.25.0.linux-$(dpkg --print-architecture).tar.gz" | tar -xz -C "$root"
fi
go build -C "$root/source/kata" -buildvcs=false -trimpath -o "$root/kata" ./cmd/kata

# Grading a sample proves that the image works, and warms Go's build cache.
sample=$root/source/kata
if [ "@WHAT@" = --scratch ]; then
	sample=$(mktemp -d)
	"$root/kata" new --scratch "$sample"
fi
# This machine is thrown away afterwards, so it can do without a sandbox if it has none.
fallback=--no-sandbox=false
"$root/kata" sandbox >/dev/null || fallback=--no-sandbox
"$root/kata" grade "$sample" @WHAT@ --no-history "$fallback"
