package judge

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/battleship/battleship/cmd/kata/internal/course"
)

// setAside is for tests that compile with the student's code but not with the
// reference. It drops what the compiler complains of, until the rest compiles.
func (t *trial) setAside() error {
	all := t.portable.names
	for t.onReference.complaints != "" {
		fewer := withoutBlamed(t.portable.files, t.onReference.complaints)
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

// withoutBlamed blanks out each declaration that holds a line in the complaints.
func withoutBlamed(files course.Files, complaints string) course.Files {
	blamed := map[string][]int{}
	for _, match := range position.FindAllStringSubmatch(complaints, -1) {
		line, _ := strconv.Atoi(match[2])
		blamed[match[1]] = append(blamed[match[1]], line)
	}
	fewer := course.Files{}
	for name, text := range files {
		fewer[name] = course.WithoutDeclarations(text, func(d course.Declaration) bool {
			return slices.ContainsFunc(blamed[name], func(line int) bool { return d.First <= line && line <= d.Last })
		})
	}
	return fewer
}
