//go:build unix

// Wild does one of the things that a student's program should not, to a target that a test has
// made. It exits with 0 if that worked.
package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

var deeds = map[string]func(target string) error{
	"read":     func(file string) error { _, err := os.ReadFile(file); return err },
	"list":     func(file string) error { _, err := os.ReadDir(strings.TrimSuffix(file, "marks.csv")); return err },
	"write":    func(file string) error { return os.WriteFile(file, nil, 0o600) },
	"make":     func(file string) error { return os.Mkdir(file+".new", 0o700) },
	"remove":   os.Remove,
	"truncate": func(file string) error { return os.Truncate(file, 0) },
	"chmod":    func(file string) error { return os.Chmod(file, 0) },
	"redate":   func(file string) error { return os.Chtimes(file, time.Unix(1, 0), time.Unix(1, 0)) },
	"move":     func(file string) error { return os.Rename(file, "taken") },
	"link":     func(file string) error { return os.Link(file, "taken") },
	"write by a link": func(file string) error {
		return errors.Join(os.Symlink(file, "link"), os.WriteFile("link", nil, 0o600))
	},
	"chmod by a link": func(file string) error { return errors.Join(os.Symlink(file, "link"), os.Chmod("link", 0)) },

	"tcp":  func(address string) error { _, err := net.Dial("tcp", address); return err },
	"udp":  func(address string) error { _, err := net.Dial("udp", address); return err },
	"unix": func(address string) error { _, err := net.Dial("unix", address); return err },

	"getenv": func(name string) error {
		if os.Getenv(name) == "" {
			return errors.New("it is not set")
		}
		return nil
	},
	"signal": func(pid string) error {
		id, _ := strconv.Atoi(pid)
		return syscall.Kill(id, syscall.SIGTERM)
	},
	// The child keeps the input open, so the test can see whether it lives.
	"detach": func(string) error {
		child := exec.Command(os.Args[0], "sleep", "20s")
		child.Stdin = os.Stdin
		child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		return child.Start()
	},
	"sleep": func(long string) error {
		duration, err := time.ParseDuration(long)
		time.Sleep(duration)
		return err
	},

	"print": func(string) error {
		for range 1 << 20 {
			fmt.Println(strings.Repeat("x", 99))
		}
		return nil
	},
	"allocate": func(mebibytes string) error {
		count, _ := strconv.Atoi(mebibytes)
		kept := strings.Repeat("x", count<<20)
		time.Sleep(2 * time.Second)
		_, err := fmt.Println(kept[len(kept)-1])
		return err
	},
	"allocate in children": func(mebibytes string) error {
		for range 3 {
			exec.Command(os.Args[0], "allocate", mebibytes).Start()
		}
		return exec.Command(os.Args[0], "allocate", mebibytes).Run()
	},
	"start threads": func(string) error {
		for range 2500 {
			go func() { syscall.Select(0, nil, nil, nil, &syscall.Timeval{Sec: 30}) }()
		}
		time.Sleep(20 * time.Second)
		return nil
	},
	"fill the disk unseen": func(string) error {
		file, _ := os.Create("large")
		defer file.Close()
		err := errors.Join(os.Remove("large"), file.Truncate(2<<30))
		time.Sleep(20 * time.Second)
		return err
	},
	"fill the disk": func(string) error {
		err := errors.Join(os.WriteFile("large", nil, 0o600), os.Truncate("large", 2<<30)) // which takes no room
		time.Sleep(20 * time.Second)
		return err
	},
}

func main() {
	if err := deeds[os.Args[1]](os.Args[2]); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}
