package remote

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"

	"github.com/battleship/battleship/cmd/internal/wire"
)

// Address is a server's URL, written in one way only.
type Address string

// joinPath stands between a server's address and an invite, in a link.
const joinPath = "/join/"

// ParseAddress reads a URL. Without a scheme it is http.
func ParseAddress(text string) (Address, error) {
	whole := strings.TrimSpace(text)
	if !strings.Contains(whole, "://") {
		whole = "http://" + whole
	}
	u, err := url.Parse(whole)
	if err != nil || u.Hostname() == "" || u.User != nil || u.Scheme != "http" && u.Scheme != "https" {
		return "", fmt.Errorf("%.60q is not a server's address, such as http://192.168.1.5:8080", text)
	}
	plain := url.URL{Scheme: u.Scheme, Host: strings.ToLower(u.Host), Path: strings.TrimRight(u.Path, "/")}
	return Address(plain.String()), nil
}

// ParseLink reads a link that a friend has sent, with whatever a chat has put around it.
func ParseLink(text string) (Address, wire.Invite, error) {
	server, invite, _ := strings.Cut(withoutAdditions(text), joinPath)
	address, err := ParseAddress(server)
	if err != nil || invite == "" {
		return "", "", fmt.Errorf("%.80q is not a link to a game, such as http://192.168.1.5:8080/join/k3f9x2", text)
	}
	return address, wire.Invite(invite), nil
}

// ParseInvite finds an invite in whatever a friend has sent: a link, a message or a command with one in it, or
// only the code. The address is empty unless there is a link.
func ParseInvite(text string) (Address, wire.Invite, error) {
	var last string
	for _, last = range strings.Fields(text) {
		if strings.Contains(last, joinPath) {
			break
		}
	}
	address, _, _ := ParseLink(last)
	code := strings.ToLower(withoutAdditions(last))
	invite := wire.Invite(code[strings.LastIndex(code, "/")+1:])
	if !invite.IsWellFormed() {
		return "", "", errors.New("give the link or the code that your friend has sent, as in: join k3f7x2")
	}
	return address, invite, nil
}

// withoutAdditions drops a link's query and fragment, and the punctuation around it.
func withoutAdditions(link string) string {
	if i := strings.IndexAny(link, "?#"); i >= 0 {
		link = link[:i]
	}
	return strings.Trim(link, " \t\r\n<>()\"'`.,!/")
}

// IsLoopback reports whether an address leads only to the machine that it is used on.
func (a Address) IsLoopback() bool {
	u, err := url.Parse(string(a))
	return err == nil && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback())
}

// ParseToken reads a token, which is anything that a header can carry as one word.
func ParseToken(text string) (wire.Token, error) {
	token := strings.TrimSpace(text)
	if !regexp.MustCompile(`^[!-~]{1,200}$`).MatchString(token) {
		return "", errors.New("a token is 1 to 200 ASCII characters, with no spaces")
	}
	return wire.Token(token), nil
}

// ServerIn returns the server that an environment names, or "" if it names none.
func ServerIn(getenv func(name string) string) (Address, error) {
	text := getenv("BATTLESHIP_SERVER")
	if text == "" {
		return "", nil
	}
	address, err := ParseAddress(text)
	if err != nil {
		return "", fmt.Errorf("BATTLESHIP_SERVER: %w", err)
	}
	return address, nil
}
