#!/bin/sh
# Gradescope runs this once, with a network, to build the image that marks each hand-in.
set -eu
root=${AUTOGRADER:-/autograder}
# shellcheck source=/dev/null
. "$root/source/common.sh"
cd "$root"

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
go build -C source/kata -buildvcs=false -trimpath -o "$root/kata" ./cmd/kata
# The program holds the answers too, so others may run it, but not read it.
chmod 711 kata
chmod go= source
[ ! -e source/brief.txt ] || install -m 644 source/brief.txt .

# Grading a sample proves that the image works, and warms Go's build cache.
sample=source/kata
# shellcheck disable=SC2154
case $what in --brief*)
	need setpriv util-linux util-linux
	mkdir -p home
	[ "$(id -u)" != 0 ] || chown 65534 home
	# Add here whatever else your students' projects need.
	need ruby "ruby ruby-minitest" "ruby rubygem-minitest"
	need rspec ruby-rspec rubygem-rspec || gem install rspec
	# The default image's own Node is too old to run tests.
	if ! node -e 'require("node:test")' 2>/dev/null || ! command -v npm >/dev/null; then
		unpack node "https://nodejs.org/dist/v22.11.0/node-v22.11.0-linux-$node_arch.tar.gz"
		hash -r
	fi
	need python3 python3 python3
	need pytest python3-pytest python3-pytest || python3 -m pip install pytest
	sample=sample
	./kata new --scratch sample
	;;
esac
grade "$sample" >/dev/null
