// Package web draws the server's pages for people. Those for watching are whole without
// their script, which only keeps them fresh. Package html/template keeps every name text.
package web

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"html/template"
	"path"
	"sync"
	"time"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service"
	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

//go:embed static
var static embed.FS

var minifiers = map[string]minify.MinifierFunc{".css": css.Minify, ".js": js.Minify}

// Static returns a style sheet, a script or a picture, without the comments and spaces that only people need.
func Static(name string) ([]byte, error) {
	source, err := static.ReadFile("static/" + name)
	shorten, canShorten := minifiers[path.Ext(name)]
	if err != nil || !canShorten {
		return source, err
	}
	var short bytes.Buffer
	err = shorten(minify.New(), &short, bytes.NewReader(source), nil)
	return short.Bytes(), err
}

//go:embed templates
var sources embed.FS

var templates = parseTemplates()

func parseTemplates() *template.Template {
	percent := func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
	functions := template.FuncMap{"percent": percent, "count": prose.Count, "describe": describe}
	return template.Must(template.New("").Funcs(functions).ParseFS(sources, "templates/*.html"))
}

// describe follows a rule set's name with what sets it apart, as "salvo: 10x10, 5 ships, a shot for each afloat".
func describe(text string) (string, error) {
	set, err := rules.Parse(text)
	if err != nil {
		return "", err
	}
	about := fmt.Sprintf("%s: %dx%d, %s", set.Name(), set.Size.Rows, set.Size.Cols, prose.Count(len(set.Fleet), "ship"))
	if set.Touch == rules.NoTouching {
		about += " apart"
	}
	switch {
	case set.Firing == rules.Again:
		about += ", a hit shoots again"
	case set.Firing == rules.Salvo:
		about += ", a shot for each afloat"
	case set.HasSalvos():
		about += fmt.Sprintf(", %s shots a turn", set.Firing)
	}
	if set.Announce == rules.OnHit {
		about += ", a hit names its ship"
	}
	return about, nil
}

// Pages draws pages. It is safe for concurrent use.
type Pages struct {
	Service *service.Service

	mu     sync.Mutex
	recent map[recentKey][]byte
	since  time.Time
}

// Site is what a visitor needs in order to join.
type Site struct {
	Origin    string // as the visitor wrote it, such as http://192.168.1.5:8080
	NeedsCode bool
	SSH       string // the command, if the server takes one
}

// frame is what every page has.
type frame struct {
	Title string
	Live  bool // it may still change
}

// page is what the templates draw.
type page interface {
	frontPage | tournamentPage | gamePage | problemPage | playPage | invitePage | resultsPage
}

func draw[P page](name string, data P) ([]byte, error) {
	var html bytes.Buffer
	err := templates.ExecuteTemplate(&html, name, data)
	return html.Bytes(), err
}

type recentKey struct {
	site Site
	path string
	from int
}

// shared draws a page at most twice a second, however many are watching it.
func (p *Pages) shared(key recentKey, drawPage func() ([]byte, error)) ([]byte, error) {
	p.mu.Lock()
	if time.Since(p.since) > time.Second/2 {
		p.recent = map[recentKey][]byte{}
		p.since = time.Now()
	}
	recent := p.recent
	html := recent[key]
	p.mu.Unlock()
	if html != nil {
		return html, nil
	}
	html, err := drawPage()
	if err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	recent[key] = html
	return html, nil
}

type frontPage struct {
	frame
	Site
	Tournaments []wire.Listing
	Earlier     int // where the next page of them begins, or 0
	InPlay      []games.Pairing
	Levels      []ai.Level
	RuleSets    []rules.Name
}

// Front says how to join. It lists the games going on, and a few tournaments from some place in their list.
func (p *Pages) Front(ctx context.Context, site Site, from int) ([]byte, error) {
	const tournamentsAtOnce = 6
	return p.shared(recentKey{site: site, path: "/", from: from}, func() ([]byte, error) {
		page := frontPage{frame: frame{Title: "Battleship", Live: true}, Site: site}
		page.Levels, page.RuleSets = ai.Levels(), rules.Names()
		list, err := p.Service.Tournaments.List(ctx)
		if err != nil {
			return nil, err
		}
		page.Tournaments = list.Tournaments[min(from, len(list.Tournaments)):]
		if len(page.Tournaments) > tournamentsAtOnce {
			page.Tournaments, page.Earlier = page.Tournaments[:tournamentsAtOnce], from+tournamentsAtOnce
		}
		if page.InPlay, err = p.Service.Games.InPlay(ctx, ""); err != nil {
			return nil, err
		}
		return draw("front", page)
	})
}

type problemPage struct {
	frame
	Detail string
}

// Problem words a refusal.
func Problem(p *wire.Problem) []byte {
	html, _ := draw("problem", problemPage{frame: frame{Title: p.Title}, Detail: prose.Sentence(p.Detail)})
	return html
}

type playPage struct {
	frame
	ID      game.ID
	Rules   string
	Phrases []online.Phrase
}

// Play is the page on which a game is played. It is only a frame: its script plays through the
// API, as any client does.
func (p *Pages) Play(ctx context.Context, id game.ID) ([]byte, error) {
	public, err := p.Service.Games.Watch(ctx, id)
	if err != nil {
		return nil, err
	}
	page := playPage{frame: frame{Title: "Battleship"}, ID: id, Rules: public.Rules.Brief(), Phrases: online.Phrases()}
	return draw("play", page)
}

type invitePage struct {
	frame
	wire.Invitation
	Invite wire.Invite
}

// Invite says who invites you, and to what. It does not use the invite up.
func Invite(invite wire.Invite, i wire.Invitation) ([]byte, error) {
	page := invitePage{frame: frame{Title: "This invite has been used"}, Invitation: i, Invite: invite}
	if i.Open {
		page.Title = fmt.Sprint(i.From, " invites you to Battleship")
	}
	return draw("invite", page)
}

// Pace is the time for a move, in the largest unit that fits it.
func (p invitePage) Pace() string {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	switch {
	case p.Seconds%day == 0:
		return prose.Count(p.Seconds/day, "day")
	case p.Seconds%hour == 0:
		return prose.Count(p.Seconds/hour, "hour")
	case p.Seconds%minute == 0:
		return prose.Count(p.Seconds/minute, "minute")
	}
	return prose.Count(p.Seconds, "second")
}
