#!/bin/sh
# Gradescope runs this once, with a network, to build the image that marks each hand-in.
set -eu
root=${AUTOGRADER:-/autograder}
PATH=$root/go/bin:$root/node/bin:$PATH
export HOME="${HOME:-/root}"
cd "$root/source"

# need PROGRAM DEBIAN-PACKAGES FEDORA-PACKAGES. Gradescope has images of both kinds.
need() {
	if command -v "$1" >/dev/null; then
		return
	elif command -v apt-get >/dev/null; then
		# shellcheck disable=SC2086
		apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y $2
	else
		# shellcheck disable=SC2086
		dnf install -y $3
	fi
}

# unpack FOLDER URL
unpack() {
	need curl curl curl
	need tar tar tar
	mkdir -p "$root/$1"
	curl -fsSL "$2" | tar -xz --strip-components=1 -C "$root/$1"
}

case $(uname -m) in
aarch64) go_arch=arm64 node_arch=arm64 ;;
*) go_arch=amd64 node_arch=x64 ;;
esac
command -v go >/dev/null || unpack go "https://go.dev/dl/go1.26.8.linux-$go_arch.tar.gz"
go build -C kata -buildvcs=false -trimpath -o "$root/kata" ./cmd/kata

# Grading a sample proves that the image works, and warms Go's build cache.
sample=kata
case "@WHAT@" in --brief*)
	# Add here whatever else your students' projects need.
	need ruby "ruby ruby-minitest" "ruby rubygem-minitest"
	need rspec ruby-rspec rubygem-rspec || gem install rspec
	# The default image's own Node is too old to run tests.
	if ! node -e 'require("node:test")' 2>/dev/null; then
		unpack node "https://nodejs.org/dist/v22.11.0/node-v22.11.0-linux-$node_arch.tar.gz"
		hash -r
	fi
	need python3 python3 python3
	need pytest python3-pytest python3-pytest || python3 -m pip install pytest
	sample=$(mktemp -d)
	"$root/kata" new --scratch "$sample"
	;;
esac
# This machine is thrown away afterwards, so it can do without a sandbox if it has none.
fallback=--no-sandbox=false
"$root/kata" sandbox >/dev/null || fallback=--no-sandbox
"$root/kata" grade "$sample" @WHAT@ --no-history "$fallback"
