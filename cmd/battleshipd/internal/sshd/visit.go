package sshd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"unicode"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/rules/game/record"
)

// visit is one person's time on the server.
type visit struct {
	*server
	terminal      *terminal
	stop          context.CancelCauseFunc // ends it
	name, address string
	key           wire.Fingerprint // or none, for a guest
}

var errCommand = errors.New("this server has only the game. Give no command, or join CODE. " +
	"For a screen reader, put screen-reader before the rest")

// run plays the game with the visitor. The command is what they typed after ssh HOST.
func (v visit) run(ctx context.Context, command string) error {
	config := v.loopConfig()
	words := strings.Fields(strings.ToLower(command))
	if len(words) > 0 && words[0] == "screen-reader" {
		config.ScreenReader = true
		words = words[1:]
	}
	var invite wire.Invite
	if len(words) == 2 && words[0] == "join" {
		_, invite, _ = remote.ParseInvite(words[1])
	}
	if len(words) > 0 && invite == "" {
		return errCommand
	}
	account, err := v.signIn(ctx, invite)
	if err != nil {
		return err
	}
	defer account.End()
	putOffIdle := v.terminal.onKeys
	v.terminal.onKeys = func() {
		putOffIdle()
		account.NoteKey()
	}
	config.Greeting = []string{fmt.Sprintf("Playing as %s.", account.Name)}
	config.Unseen = account.Unseen
	options := remote.Options{Name: string(account.Name), Token: account.Token, Transport: v}
	if v.key == "" {
		options.Return = "A guest cannot come back to it."
		config.Greeting = append(config.Greeting,
			"To keep your games, come with an SSH key, and a name that nobody has taken.")
	} else {
		options.Return = "To come back to it, connect again and type resume."
		config.Dailies = account
	}
	client := remote.New(v.URL, options)
	config.Server = client
	config.Join = func(ctx context.Context, text, _ string) (online.Server, online.Seat, error) {
		_, invite, err := remote.ParseInvite(text) // a visitor is never taken to the server that a link names
		if err != nil {
			return nil, nil, err
		}
		seat, err := client.Join(ctx, invite)
		return client, seat, err
	}
	if invite == "" {
		return repl.Run(ctx, config)
	}
	return repl.RunFrom(ctx, config, func(a *app.App) error { return app.Join(a, string(invite)) })
}

func (v visit) loopConfig() repl.Config {
	config := repl.Config{In: v.terminal, Out: v.terminal, Files: noFiles{}, NoSave: true, Limit: v.newCoachLimit()}
	config.Getenv = func(name string) string { return v.terminal.env[name] }
	if v.terminal.hasWindow {
		config.Terminal = v.terminal
	}
	return config
}

const maxJoinCodeTries = 3

var errNoDatabase = errors.New("the server cannot reach its database: try again")

// signIn finds or makes the visitor's account, and asks for the join code if that is needed. The caller must
// call its End.
func (v visit) signIn(ctx context.Context, invite wire.Invite) (account *service.Visit, err error) {
	name, err := v.Service.AdoptKey(ctx, v.name, v.key)
	if err != nil {
		return nil, errNoDatabase
	}
	request := wire.SignUp{Name: withCapital(name), Invite: invite}
	for tries := 0; ; tries++ {
		account, err = v.Service.Visit(ctx, request, v.key)
		if remote.CodeOf(err) != wire.BadJoinCode || tries == maxJoinCodeTries {
			break
		}
		if tries > 0 {
			fmt.Fprintln(v.terminal, "That is not this server's join code.")
		}
		if request.Code, err = v.ask("Join code: "); err != nil {
			return nil, errors.New("this server needs its join code: ask whoever runs it")
		}
	}
	if err != nil && remote.CodeOf(err) == "" {
		return nil, errNoDatabase
	}
	return account, err
}

// withCapital gives a name in lower case a capital, so that ssh ann@HOST plays as Ann.
func withCapital(name string) string {
	letters := []rune(name)
	if len(letters) > 0 && name == strings.ToLower(name) {
		letters[0] = unicode.ToTitle(letters[0])
	}
	return string(letters)
}

func (v visit) ask(prompt string) (string, error) {
	io.WriteString(v.terminal, prompt)
	echo := io.Discard
	if v.terminal.hasWindow {
		echo = v.terminal
	}
	line, err := readLine(rawTerminal{v.terminal}, echo)
	return strings.TrimSpace(string(line)), err
}

// RoundTrip hands the loop's requests straight to the API.
func (v visit) RoundTrip(r *http.Request) (_ *http.Response, err error) {
	defer v.survivePanic(&err) // as net/http does, since some requests have a goroutine of their own
	r = r.Clone(r.Context())
	r.RemoteAddr = v.address
	answer := httptest.NewRecorder()
	v.API.ServeHTTP(answer, r)
	if answer.Code == http.StatusUnauthorized {
		v.stop(errShutOut)
	}
	return answer.Result(), nil
}

// noFiles is app.Files for somebody who has none here.
type noFiles struct{}

var errNoFiles = errors.New("a file here: there are none over SSH")

func (noFiles) Load(string) (record.Record, error) { return record.Record{}, errNoFiles }
func (noFiles) Exists(string) (bool, error)        { return false, fmt.Errorf("cannot save %w", errNoFiles) }
func (noFiles) Save(string, record.Record) error   { return errNoFiles }
