//go:build !linux

package sandbox

// HasActivity says whether Activity can tell anything on this system.
const HasActivity = false

// Activity returns Polling, since there is no quick way to know more.
func (g *Group) Activity() Activity {
	return Polling
}
