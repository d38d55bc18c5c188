package api

import (
	"math"
	"net/http"
	"path"

	"github.com/battleship/battleship/cmd/battleshipd/internal/web"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
)

func (s *Server) frontPage(c *call) error {
	from, _ := readCount(c.r.URL.Query(), "from") // a chat program may give that name to anything
	return c.page(s.pages.Front(c.r.Context(), s.site(c.r), from))
}

func (s *Server) tournamentPage(c *call) error {
	row, err := readCount(c.r.URL.Query(), "row")
	if err != nil {
		return err
	}
	return c.page(s.pages.Tournament(c.r.Context(), s.site(c.r), c.tournament(), row))
}

func (s *Server) gamePage(c *call) error {
	shots, err := readCount(c.r.URL.Query(), "shot")
	if err != nil {
		return err
	}
	if !c.r.URL.Query().Has("shot") {
		shots = math.MaxInt
	}
	return c.page(s.pages.Game(c.r.Context(), c.game(), shots))
}

func (s *Server) resultsPage(c *call) error {
	query := c.r.URL.Query()
	return c.page(s.pages.Results(c.r.Context(), c.tournament(), query.Get("player"), wire.Page(query.Get("page"))))
}

func (s *Server) playPage(c *call) error {
	return c.page(s.pages.Play(c.r.Context(), c.game()))
}

func (s *Server) invitePage(c *call) error {
	invitation, err := s.readInvitation(c)
	if err != nil {
		return err
	}
	return c.page(web.Invite(wire.Invite(c.key("invite")), invitation))
}

func (s *Server) site(r *http.Request) web.Site {
	site := web.Site{Origin: "http://" + r.Host, NeedsCode: s.service.NeedsJoinCode()}
	switch {
	case s.config.URLIsCertain:
		site.Origin = s.config.URL
	case s.config.BehindProxy && r.Header.Get("X-Forwarded-Proto") == "https":
		site.Origin = "https://" + r.Host
	case !s.config.BehindProxy && remote.Address(site.Origin).IsLoopback() && s.config.URL != "":
		// The page is on the teacher's projector, and is read by people at other machines.
		site.Origin = s.config.URL
	}
	site.SSH = s.config.SSHCommand(site.Origin)
	return site
}

// page sends a page, or returns the error that came with it.
func (c *call) page(html []byte, err error) error {
	if err != nil {
		return err
	}
	return c.sendPage(http.StatusOK, html)
}

func (c *call) sendPage(status int, html []byte) error {
	c.w.Header().Set("Content-Security-Policy",
		"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	c.w.Header().Set("Referrer-Policy", "no-referrer") // an address may hold an invite
	return c.send(status, "text/html; charset=utf-8", html)
}

// contentTypes does not depend on the machine, as package mime's do. Anything else is text.
var contentTypes = map[string]string{".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

// files serves whatever can be read by its name.
func files(read func(name string) ([]byte, error)) handler {
	return func(c *call) error {
		name := c.r.PathValue("file")
		data, err := read(name)
		if err != nil {
			return wire.Refuse(wire.NotFound, "there is no such file")
		}
		if contentType, known := contentTypes[path.Ext(name)]; known {
			return c.send(http.StatusOK, contentType+"; charset=utf-8", data)
		}
		return c.text(data)
	}
}
