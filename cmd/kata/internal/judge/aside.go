package judge

import (
	"fmt"
	"maps"
	"slices"
)

// setAside is for tests that compile with the student's code but not with the
// reference. It drops what the compiler complains of, until the rest compiles.
func (t *trial) setAside() error {
	all := t.portable.names
	for t.onReference.Complaints != "" {
		fewer := t.portable.files.WithoutBlamed(t.onReference.Complaints)
		if maps.Equal(fewer, t.portable.files) {
			return nil
		}
		t.portable = suite{fewer.Tests(), fewer}
		if err := t.buildOnReference(); err != nil {
			return err
		}
	}
	for _, name := range all {
		if !slices.Contains(t.portable.names, name) {
			t.report.Notes = append(t.report.Notes, fmt.Sprintf(
				"%.80s is set aside: it uses code of your own that the reference lacks, so it counts for green alone.",
				name))
		}
	}
	return nil
}
