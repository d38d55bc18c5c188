//go:build slow

package slowtest

// Enabled reports whether the slow tests were asked for.
const Enabled = true
