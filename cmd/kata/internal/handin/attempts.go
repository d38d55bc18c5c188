package handin

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/rules/prose"
)

// attempt is a workspace that a student handed in.
type attempt struct {
	found
	upload upload
}

func (a attempt) String() string {
	if a.loose != nil {
		return "the files that came one by one"
	}
	if a.upload.System == Canvas || a.upload.System == Blackboard { // whose own part of a name is long
		return prose.Plain(path.Join(append([]string{a.upload.name}, a.route[1:]...)...))
	}
	return prose.Plain(path.Join(a.route...))
}

// handInsOf returns one hand-in, of the latest attempt. There are more only for a plain folder
// whose workspaces seem to be several people's.
func (f Finder) handInsOf(p place, uploads []upload) (all []HandIn) {
	slices.SortStableFunc(uploads, func(a, b upload) int { return cmp.Compare(a.attempt, b.attempt) })
	latest := uploads[len(uploads)-1]
	attempts := f.attemptsIn(p, uploads)
	if len(attempts) == 0 {
		return []HandIn{{Person: latest.Person, work: work{from: p, gitAt: -1, fault: nothingIn(p, uploads)}}}
	}
	if latest.System == "" && !f.IsOne && !areVersions(attempts) {
		for _, a := range attempts {
			h := handInOf(p, a)
			h.Name = path.Join(h.Name, strings.TrimSuffix(a.route[min(1, len(a.route)-1)], ".zip"))
			all = append(all, h)
		}
		return all
	}
	slices.SortStableFunc(attempts, func(a, b attempt) int {
		return cmp.Or(cmp.Compare(a.upload.attempt, b.upload.attempt), a.modified.Compare(b.modified))
	})
	chosen := attempts[len(attempts)-1]
	h := handInOf(p, chosen)
	if len(attempts) > 1 {
		h.Notes = append(h.Notes, fmt.Sprintf("the latest of %d attempts counts: %v", len(attempts), chosen))
	}
	if latest.System == Blackboard && latest.attempt != chosen.upload.attempt {
		h.Notes = append(h.Notes, "the latest attempt has no work in it, so an earlier one counts")
	}
	if latest.groupmate != "" {
		h.Notes = append(h.Notes, "handed in with "+prose.Plain(latest.groupmate))
	}
	return []HandIn{h}
}

func handInOf(p place, a attempt) HandIn {
	h := HandIn{Person: a.upload.Person, Track: a.track, Brief: a.brief, work: a.work}
	h.from = p
	h.Source = path.Join(p.path, a.upload.entry)
	return h
}

func (f Finder) attemptsIn(p place, uploads []upload) (attempts []attempt) {
	var loose []upload
	for _, u := range uploads {
		if u.name == "" {
			continue
		}
		for _, w := range f.locate(p, u.entry, 0) {
			attempts = append(attempts, attempt{w, u})
		}
		if u.System == Blackboard && len(loose) > 0 && loose[0].attempt != u.attempt {
			attempts = f.addLoose(attempts, p, loose)
			loose = nil
		}
		if !p.isFolder(u.entry) && !isArchive(u.entry) {
			loose = append(loose, u)
		}
	}
	return f.addLoose(attempts, p, loose)
}

// addLoose takes some files for an attempt, unless they came beside a folder or a zip of the work.
func (f Finder) addLoose(attempts []attempt, p place, loose []upload) []attempt {
	if len(loose) == 0 {
		return attempts
	}
	last := loose[len(loose)-1]
	isBeside := func(a attempt) bool { return last.System != Blackboard || a.upload.attempt == last.attempt }
	if slices.ContainsFunc(attempts, isBeside) {
		return attempts
	}
	folder, err := work{from: p, loose: loose}.open(0)
	defer folder.close()
	if track := trackIn(folder, f.Track); err == nil && track != "" {
		attempts = append(attempts, attempt{found{work: work{loose: loose, gitAt: -1}, track: track}, last})
	}
	return attempts
}

func nothingIn(p place, uploads []upload) error {
	switch {
	case !p.has(uploads[0].entry):
		return errors.New("there is no such file or folder")
	case !slices.ContainsFunc(uploads, func(u upload) bool { return u.name != "" }):
		return errors.New("only a link or some text was handed in, and no file")
	}
	return errNothing
}

var versionWords = regexp.MustCompile(`(?i)\.zip|copy|final|old|new|backup|draft|version|attempt|\bv\d|[\d\W_]`)

// areVersions reports whether a few workspaces have names such as game, game copy and game-v2.
func areVersions(attempts []attempt) bool {
	stem := func(a attempt) string {
		return strings.ToLower(versionWords.ReplaceAllString(strings.Join(a.route[:min(2, len(a.route))], "/"), ""))
	}
	isOther := func(a attempt) bool {
		return a.upload.entry == attempts[0].upload.entry && stem(a) != stem(attempts[0])
	}
	return len(attempts) <= 5 && !slices.ContainsFunc(attempts, isOther)
}
