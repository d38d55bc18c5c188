#!/bin/sh
# Gradescope runs this once, with a network, to build the image that marks each hand-in.
set -eu
root=${AUTOGRADER:-/autograder}
PATH=$root/go/bin:$PATH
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

if ! command -v go >/dev/null; then
	need curl curl curl
	need tar tar tar
	case $(uname -m) in
	aarch64) arch=arm64 ;;
	*) arch=amd64 ;;
	esac
	curl -fsSL "https://go.dev/dl/go1.26.8.linux-$arch.tar.gz" | tar -xz -C "$root"
fi
go build -C kata -buildvcs=false -trimpath -o "$root/kata" ./cmd/kata

# Grading a sample proves that the image works, and warms Go's build cache.
sample=kata
case "@WHAT@" in --brief*)
	# Add here whatever else your students' projects need.
	need ruby "ruby ruby-minitest" "ruby rubygem-minitest"
	need rspec ruby-rspec rubygem-rspec || gem install rspec
	need node "nodejs npm" "nodejs npm"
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
