// Package history replays a git history, to see whether tests came before code. It runs the
// tests at each commit, and believes no commit's message. What it finds is evidence for a
// teacher and not proof, since a history can be staged.
package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// The limits on a replay. What each commit's tests did is kept, so the next gets further.
const (
	maxCommits = 200
	maxTime    = 5 * time.Minute
)

// Kind is what a commit did.
type Kind string

// The kinds of commit, as exports name them.
const (
	Red       Kind = "red"        // a test was added, and fails
	Green     Kind = "green"      // the code changed, and a failing test passes
	Refactor  Kind = "refactor"   // the same tests pass, and little is added
	Together  Kind = "together"   // a test came with the code that it needs
	TestAfter Kind = "test after" // a test was added, and passed at once
	Untested  Kind = "untested"   // code was added that no test asked for
	StillRed  Kind = "still red"  // the same tests fail
	Broken    Kind = "broken"     // it does not build, or it breaks a test
	HandedOut Kind = "handed out" // by catch-up
	Merge     Kind = "merge"
	Other     Kind = "other"   // none of those: the first commit, notes, a test mended
	Skipped   Kind = "skipped" // it is past a limit
)

// Kinds lists every kind of commit, in the order in which they are shown.
func Kinds() []Kind {
	return []Kind{
		Red, Green, Refactor, Together, TestAfter, Untested, StillRed, Broken, HandedOut, Merge, Other, Skipped,
	}
}

// Step is one commit. Its text is safe to show.
type Step struct {
	Commit  string    `json:"commit"`
	Time    time.Time `json:"time"`
	Authors []string  `json:"authors"` // with any that its message names as co-authors
	Subject string    `json:"subject"`
	Kind    Kind      `json:"kind"` // or none, if the Timeline's note says why
	Reason  string    `json:"reason"`
	Unasked int       `json:"unasked"`  // statements added that no test asked for
	Place   string    `json:"first_at"` // of the first of those
}

// Timeline is the steps of a history, oldest first.
type Timeline struct {
	Steps []Step `json:"commits"`
	Note  string `json:"note"` // why there are none, or some are missing

	Authors []Author `json:"authors"` // the busiest first
}

// Workspace is the work as it is now. An old commit borrows from it what was not committed.
type Workspace struct {
	Track course.Track
	Files gosrc.Files
}

// Replay reads the history of a workspace. It calls start with the number of commits, and what
// that returns after each. A history that cannot be read is a timeline that says so.
func Replay(
	ctx context.Context, run *runner.Runner, repository Repository, now Workspace, start func(total int) (step func()),
) (Timeline, error) {
	r := reader{Repository: repository, runner: run}
	t := Timeline{Steps: []Step{}, Authors: []Author{}}
	if r.Path == "" {
		t.Note = "there is no git history"
		return t, nil
	}
	commits, err := r.newest(ctx, maxCommits+1)
	switch {
	case err != nil:
		t = Unreadable(err)
	case len(commits) == 0:
		t.Note = "there are no commits yet"
	case len(commits) > maxCommits:
		t.Note = fmt.Sprintf("only the newest %d commits are replayed", maxCommits)
		commits = commits[1:]
	case r.isShallow():
		t.Note = "this is a shallow clone, so its first commit stands for all the earlier ones"
	}
	if len(commits) == 0 {
		return t, ctx.Err()
	}
	t.Steps, err = replayAll(ctx, r, now, commits, start(len(commits)))
	t.Authors = authorsOf(commits)
	if now.Track == course.Scratch && !language.IsGo(now.Files) && t.isOftenStillRed() {
		t.dropKinds()
	}
	return t, err
}

// isOftenStillRed reports whether tests were left failing for more than a quarter of a history. Outside Go,
// kata sees only whether all of them pass, so one such test hides whatever the others did.
func (t Timeline) isOftenStillRed() bool {
	const fewest = 3
	return t.Count(StillRed) >= fewest && 4*t.Count(StillRed) > len(t.Steps)-t.Count(Merge)
}

func (t *Timeline) dropKinds() {
	for i, s := range t.Steps {
		t.Steps[i] = Step{Commit: s.Commit, Time: s.Time, Authors: s.Authors, Subject: s.Subject}
	}
	t.Note = strings.TrimPrefix(t.Note+"; a test was often left failing, which hides red and green", "; ")
}

// HasKinds reports whether there are steps, and they are told apart as red, green and so on.
func (t Timeline) HasKinds() bool {
	return t.Count("") < len(t.Steps)
}

// Unreadable returns the timeline of a history that cannot be read.
func Unreadable(cause error) Timeline {
	note := "the git history cannot be read: " + prose.Plain(cause.Error())
	return Timeline{Steps: []Step{}, Note: note, Authors: []Author{}}
}

// replayAll gives each core a stretch of the history, since a commit builds most quickly where
// the one before it was built.
func replayAll(ctx context.Context, r reader, now Workspace, commits []commit, done func()) ([]Step, error) {
	limited, cancel := context.WithTimeoutCause(ctx, maxTime, errors.New("the replay had taken five minutes"))
	defer cancel()
	steps := make([]Step, len(commits))
	cores := min(runtime.GOMAXPROCS(0), len(commits))
	var group errgroup.Group
	for core := range cores {
		group.Go(func() error {
			p := newReplayer(r, now, commits)
			defer p.close()
			for i := core * len(commits) / cores; i < (core+1)*len(commits)/cores && ctx.Err() == nil; i++ {
				steps[i] = p.step(limited, commits[i])
				done()
			}
			return ctx.Err()
		})
	}
	return steps, group.Wait()
}

// Count returns how many steps are of a kind.
func (t Timeline) Count(kind Kind) (count int) {
	for _, s := range t.Steps {
		if s.Kind == kind {
			count++
		}
	}
	return count
}

// Unasked lists the steps that added code which no test asked for, largest first.
func (t Timeline) Unasked() []Step {
	steps := slices.DeleteFunc(slices.Clone(t.Steps), func(s Step) bool { return s.Unasked == 0 })
	slices.SortStableFunc(steps, func(a, b Step) int { return b.Unasked - a.Unasked })
	return steps
}

// Author is somebody who made commits, alone or as one of a pair.
type Author struct {
	Name    string `json:"name"`
	Commits int    `json:"commits"`
}

// person is an author as one commit gives them.
type person struct {
	name, email string
}

// personIn reads "Ann Lee <ann@example.com>".
func personIn(text string) person {
	name, email, _ := strings.Cut(prose.Plain(text), "<")
	return person{name: fmt.Sprintf("%.60s", strings.TrimSpace(name)), email: strings.Trim(email, "> ")}
}

var (
	notInNames   = regexp.MustCompile(`[^\pL\pN]`)
	gitHubNumber = regexp.MustCompile(`^\d+\+`) // before the login, in an address that GitHub makes up
)

// is reports whether two authors are one person. It allows for git being set up differently on two machines,
// and for GitHub, which names an author by their login.
func (p person) is(other person) bool {
	return areAlike(p.name, other.name) || p.email != "" && strings.EqualFold(p.email, other.email) ||
		areAlike(p.name, other.login()) || areAlike(p.login(), other.name)
}

func (p person) login() string {
	login, _, _ := strings.Cut(p.email, "@")
	return gitHubNumber.ReplaceAllString(login, "")
}

func areAlike(a, b string) bool {
	a, b = notInNames.ReplaceAllString(a, ""), notInNames.ReplaceAllString(b, "")
	return a != "" && strings.EqualFold(a, b)
}

// peopleOf gathers the ways in which each author is given. A later one may show two earlier ones to be one.
func peopleOf(commits []commit) (people [][]person) {
	seen := map[person]bool{}
	for _, c := range commits {
		for _, p := range c.authors {
			if seen[p] {
				continue
			}
			seen[p] = true
			var same []person
			var others [][]person
			for _, aliases := range people {
				if slices.ContainsFunc(aliases, p.is) {
					same = append(same, aliases...)
				} else {
					others = append(others, aliases)
				}
			}
			people = append(others, append(same, p))
		}
	}
	return people
}

// authorsOf counts each author's commits. It leaves out merges, which hold no work of their own.
func authorsOf(commits []commit) []Author {
	authors := []Author{}
	for _, aliases := range peopleOf(commits) {
		author := Author{Name: aliases[0].name}
		for _, c := range commits {
			isTheirs := slices.ContainsFunc(c.authors, func(p person) bool { return slices.Contains(aliases, p) })
			if isTheirs && len(c.parents) < 2 {
				author.Commits++
			}
		}
		authors = append(authors, author)
	}
	slices.SortStableFunc(authors, func(a, b Author) int { return cmp.Compare(b.Commits, a.Commits) })
	return authors
}

// ByAuthor counts the commits of each author, as in "Ann 12, Bo 9".
func (t Timeline) ByAuthor() string {
	var counts []string
	for _, a := range t.Authors {
		counts = append(counts, fmt.Sprint(a.Name, " ", a.Commits))
	}
	return strings.Join(counts, ", ")
}

// Summary counts the commits of each kind, or says why there are none.
func (t Timeline) Summary() string {
	if len(t.Steps) == 0 {
		return t.Note + ". No mark depends on it"
	}
	var counts []string
	for _, kind := range Kinds() {
		if n := t.Count(kind); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", kind))
		}
	}
	text := prose.Count(len(t.Steps), "commit")
	if t.HasKinds() {
		text += ": " + strings.Join(counts, ", ")
	}
	if len(t.Authors) > 1 {
		text += "; by " + t.ByAuthor()
	}
	if t.Note != "" {
		text += "; " + t.Note
	}
	return text
}

// Text is the whole timeline, and then the commits that added code which no test asked for.
func (t Timeline) Text() string {
	var text strings.Builder
	day := ""
	for _, s := range t.Steps {
		if date := s.Time.Format("Monday 2 January 2006"); date != day {
			day = date
			text.WriteString(day + "\n")
		}
		what := s.Subject
		if s.Kind != "" {
			what = fmt.Sprintf("%-10s %s", s.Kind, s.Reason)
		}
		fmt.Fprintf(&text, "  %s %s %s\n", s.Time.Format("15:04"), s.Commit, what)
	}
	if unasked := t.Unasked(); len(unasked) > 0 {
		text.WriteString("\nCode that no test asked for:\n")
		for _, s := range unasked {
			fmt.Fprintf(&text, "  %s %s, from %s\n", s.Commit, prose.Count(s.Unasked, "statement"), s.Place)
			fmt.Fprintf(&text, "    %s\n", s.Subject)
		}
	}
	if len(t.Steps) > 0 {
		text.WriteString("\n")
	}
	return text.String() + prose.Sentence(t.Summary()) + "\n"
}
