package runner

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Limits is what a program is allowed, together with all that it starts.
type Limits struct {
	Time   time.Duration // or none
	Output Size          // of what is kept in its Result
	Memory Size          // if not the runner's
}

// Limit is one of the things for which a program is stopped.
type Limit string

// The limits.
const (
	TimeLimit    Limit = "time"
	OutputLimit  Limit = "output"
	MemoryLimit  Limit = "memory"
	ProcessLimit Limit = "processes"
	DiskLimit    Limit = "disk"
)

// The limits that most runs share.
const (
	UsualMemory = GiB
	UsualOutput = 16 * MiB

	maxDisk  = GiB
	maxTasks = 2000 // processes and threads
)

// Size is a number of bytes.
type Size int64

// The units of size.
const (
	MiB Size = 1 << 20
	GiB Size = 1 << 30
)

// String is "512 MiB", or "1.5 GiB".
func (s Size) String() string {
	if s < GiB {
		return fmt.Sprintf("%d MiB", s/MiB)
	}
	return fmt.Sprintf("%.4g GiB", float64(s)/float64(GiB))
}

// ParseMemory reads a size such as 512M, 2GB or 1.5 GiB.
func ParseMemory(text string) (Size, error) {
	match := regexp.MustCompile(`^\s*(\d{1,7}(?:\.\d+)?)\s*([mg])i?b?\s*$`).FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return 0, fmt.Errorf("%.20q is not a size such as 512M or 2G", text)
	}
	unit := MiB
	if match[2] == "g" {
		unit = GiB
	}
	number, _ := strconv.ParseFloat(match[1], 64)
	size := Size(number * float64(unit))
	if size < 64*MiB || size > 1024*GiB {
		return 0, fmt.Errorf("%.20q is not from 64M to 1024G", text)
	}
	return size, nil
}
