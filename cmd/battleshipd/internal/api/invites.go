package api

import (
	"fmt"
	"net/http"
	"net/url"

	"rsc.io/qr"

	"github.com/battleship/battleship/cmd/internal/wire"
)

func (s *Server) invitation(c *call) error {
	i, err := s.readInvitation(c)
	return answer(c, http.StatusOK, i, err)
}

// readInvitation adds the ways to use an invite to what the service knows of it.
func (s *Server) readInvitation(c *call) (wire.Invitation, error) {
	invite := wire.Invite(c.key("invite"))
	i, err := s.service.Games.Invitation(c.r.Context(), invite)
	if err != nil {
		return i, err
	}
	site := s.site(c.r)
	i.Link = fmt.Sprint(site.Origin, "/join/", invite)
	if site.SSH != "" {
		i.SSH = fmt.Sprint(site.SSH, " join ", invite)
	}
	code, err := qr.Encode(i.Link, qr.L)
	if err != nil {
		return i, wire.Refuse(wire.BadRequest, "the server's name is too long")
	}
	for y := range code.Size {
		row := make([]byte, code.Size)
		for x := range row {
			if row[x] = '0'; code.Black(x, y) {
				row[x] = '1'
			}
		}
		i.QR = append(i.QR, string(row))
	}
	return i, nil
}

// SSHCommand reaches the server at an origin. It is "" if the server takes none.
func (c Config) SSHCommand(origin string) string {
	u, err := url.Parse(origin)
	if err != nil || c.SSHPort == 0 {
		return ""
	}
	return fmt.Sprintf("ssh -t -p %d NAME@%s", c.SSHPort, u.Hostname())
}
