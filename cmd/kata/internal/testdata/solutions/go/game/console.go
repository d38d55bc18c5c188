package game

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// console is the keyboard and the screen.
type console struct {
	in  *bufio.Scanner
	out io.Writer
}

// say prints one line.
func (c console) say(format string, args ...any) {
	fmt.Fprintf(c.out, format+"\n", args...)
}

// ask prints a prompt and reads a line. It reports false when the input has ended.
func (c console) ask(prompt string) (string, bool) {
	fmt.Fprint(c.out, prompt+" ")
	if !c.in.Scan() {
		fmt.Fprintln(c.out)
		return "", false
	}
	return strings.TrimSpace(c.in.Text()), true
}

// insist asks until try accepts a line, and explains each refusal.
// It reports false if the input ends first.
func (c console) insist(prompt, refusal string, try func(line string) error) bool {
	for {
		line, ok := c.ask(prompt)
		if !ok {
			return false
		}
		err := try(line)
		if err == nil {
			return true
		}
		c.say("%s: %v.", refusal, err)
	}
}
