# shellcheck shell=sh disable=SC2154
# What setup.sh and run_autograder share.
what='@WHAT@'
PATH=$root/go/bin:$root/node/bin:$PATH
export HOME="${HOME:-/root}"

# as_nobody COMMAND... runs it as a user who cannot read the answers, or write the results.
as_nobody() {
	setpriv --reuid=65534 --regid=65534 --clear-groups --no-new-privs \
		env -i PATH="$PATH" HOME="$root/home" LANG=C.UTF-8 GOMAXPROCS=1 "$@"
}

# grade FOLDER prints its results. It runs one program at a time, to fit in Gradescope's usual 768 MB.
grade() {
	set -- "$root/kata" grade "$1" @WHAT@ --no-history --memory 512M --gradescope -
	case $what in --brief*)
		# Lessons are never run like this, since their tests are built with the answers.
		if ! "$root/kata" sandbox >&2; then
			as_nobody "$@" --no-sandbox
			return
		fi
		;;
	esac
	GOMAXPROCS=1 "$@"
}
