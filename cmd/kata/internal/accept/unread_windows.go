package accept

// hasUnread does not look, since on Windows that waits behind the program's own read. So
// there, a script is sent all at once.
func hasUnread(uintptr) bool {
	return false
}
