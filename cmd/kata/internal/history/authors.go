package history

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/rules/prose"
)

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
	return person{fmt.Sprintf("%.60s", strings.TrimSpace(name)), strings.Trim(email, "> ")}
}

// is allows for somebody who has set git up differently on two machines.
func (p person) is(other person) bool {
	return strings.EqualFold(p.name, other.name) || p.email != "" && strings.EqualFold(p.email, other.email)
}

// authorsOf leaves out merges, which hold no work of their own.
func authorsOf(commits []commit) []Author {
	authors := []Author{}
	var aliases [][]person
	for _, c := range commits {
		counted := map[int]bool{}
		for _, p := range c.authors {
			i := slices.IndexFunc(aliases, func(known []person) bool { return slices.ContainsFunc(known, p.is) })
			if i < 0 {
				i = len(authors)
				authors, aliases = append(authors, Author{Name: p.name}), append(aliases, nil)
			}
			aliases[i] = append(aliases[i], p)
			if len(c.parents) < 2 && !counted[i] {
				authors[i].Commits++
			}
			counted[i] = true
		}
	}
	slices.SortStableFunc(authors, func(a, b Author) int { return cmp.Compare(b.Commits, a.Commits) })
	return authors
}

// ByAuthor is "Ann 12, Bo 9".
func (t Timeline) ByAuthor() string {
	var counts []string
	for _, a := range t.Authors {
		counts = append(counts, fmt.Sprint(a.Name, " ", a.Commits))
	}
	return strings.Join(counts, ", ")
}
