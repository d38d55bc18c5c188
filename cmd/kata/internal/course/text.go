package course

import (
	"fmt"
	"regexp"
	"strings"
)

// A lesson's file, lessons/NN-slug.md, begins with the text that a student is given. Its headings of the
// form "## Step 2: ..." are the steps. After that come the parts that are held back, each under a mark:
// "<!-- hint 2 -->" for a hint about step 2, and "<!-- choices -->" for what kata compare says.

var stepHeading = regexp.MustCompile(`(?m)^## Step \d+: (.*)$`)

// Step is one part of a lesson.
type Step struct {
	Number int
	Title  string
	Hints  []string // the smallest first
}

// TextPath is where the lesson's text lies in a workspace.
func (l Lesson) TextPath() string {
	return fmt.Sprintf("lessons/%02d-%s.md", l.Number, l.Slug)
}

// Text returns what the student reads.
func (l Lesson) Text() string {
	return l.parts()[0]
}

// Steps lists the lesson's steps in order.
func (l Lesson) Steps() (steps []Step) {
	for i, heading := range stepHeading.FindAllStringSubmatch(l.Text(), -1) {
		title := strings.ReplaceAll(heading[1], "`", "")
		steps = append(steps, Step{Number: i + 1, Title: title, Hints: l.heldBack(fmt.Sprint("hint ", i+1))})
	}
	return steps
}

// Choices returns a few lines on why the reference and its tests are as they are.
func (l Lesson) Choices() string {
	return strings.Join(l.heldBack("choices"), "\n")
}

// heldBack returns the parts of the lesson's file that have some mark.
func (l Lesson) heldBack(mark string) (found []string) {
	for _, part := range l.parts()[1:] {
		if text, isMarked := strings.CutPrefix(part, mark+" -->\n"); isMarked {
			found = append(found, text)
		}
	}
	return found
}

func (l Lesson) parts() []string {
	data, _ := texts.ReadFile(l.TextPath())
	return strings.Split(string(data), "\n<!-- ")
}

// Welcome returns the workspace's README.
func Welcome() string {
	data, _ := texts.ReadFile("lessons/README.md")
	return string(data)
}
