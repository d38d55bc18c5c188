package cli

import (
	"fmt"
	"net"
	"strconv"

	"github.com/battleship/battleship/cmd/battleshipd/internal/api"
)

// welcome says how to join, and how to let other machines in.
func welcome(address *net.TCPAddr, config api.Config, needsCode bool) string {
	url := config.URL
	command := "battleship --server " + url + " --name YOURNAME"
	if needsCode {
		command += " --join-code CODE"
	}
	text := fmt.Sprintf("Battleship is served at %s\n\nTo play, open that in a browser. "+
		"Or run this, and type play friend:\n  %s\n", url, command)
	if config.SSHPort != 0 {
		text += "or this:\n  " + config.SSHCommand(url) + "\n"
	}
	text += "\nTo hold a tournament, run this in another terminal:\n  battleshipd open NAME"
	if address.Port != 8080 {
		text += " --server " + url
	}
	text += "\n"
	if address.IP.IsLoopback() && !config.URLIsCertain {
		text += fmt.Sprintf("\nOnly this machine can connect. To let others in, start with:\n"+
			"  battleshipd --listen :%d --join-code CODE\n", address.Port)
	}
	return text
}

func urlOf(address *net.TCPAddr) string {
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = outsideAddress()
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}

// outsideAddress guesses what other machines call this one.
func outsideAddress() string {
	// This sends nothing. It only asks which address a packet to the outside would come from, which
	// is better than the first, since that may be a VPN's or Docker's.
	if route, err := net.Dial("udp4", "192.0.2.1:9"); err == nil {
		defer route.Close()
		return route.LocalAddr().(*net.UDPAddr).IP.String()
	}
	addresses, _ := net.InterfaceAddrs()
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			return network.IP.String()
		}
	}
	return "localhost"
}
