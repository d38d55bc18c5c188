package service_test

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
)

func open(t *testing.T) *service.Service {
	t.Helper()
	database, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "server.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { database.Close() })
	s, err := service.New(t.Context(), service.Config{
		Store: database, JoinCode: "ahoy", Log: slog.New(slog.DiscardHandler), Now: time.Now,
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func signUp(t *testing.T, s *service.Service, name string) wire.Account {
	t.Helper()
	account, err := s.SignUp(t.Context(), wire.SignUp{Name: name, Code: " ahoy "})
	if err != nil {
		t.Fatal(err)
	}
	return account
}

func wantName(t *testing.T, s *service.Service, token wire.Token, want player.Name) {
	t.Helper()
	if got, err := s.Games.NameOf(t.Context(), idOf(t, s, token)); got != want || err != nil {
		t.Errorf("the token is %q's (%v), want %q's", got, err, want)
	}
}

func idOf(t *testing.T, s *service.Service, token wire.Token) online.PlayerID {
	id, err := s.Identify(t.Context(), token)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func TestARealNameInAnyScriptIsTaken(t *testing.T) {
	s := open(t)
	for _, name := range []string{"Анна", "Νίκος", "田中 さくら", "민준", "علی\u200cرضا", "प्रिया", "Nguyễn Văn", "O’Neil", "李 Li"} {
		signUp(t, s, name)
	}
}

func TestSigningUpTakesTheCodeAndANameThatIsFree(t *testing.T) {
	s := open(t)
	wantName(t, s, signUp(t, s, " Zoe\u0308  Ng").Token, "Zoë Ng")
	for request, want := range map[wire.SignUp]wire.Code{
		{Name: "Bo"}:                               wire.BadJoinCode,
		{Name: "Bo", Code: "avast"}:                wire.BadJoinCode,
		{Name: "<b>", Code: "ahoy"}:                wire.BadName,
		{Name: "Ann\ufe0f", Code: "ahoy"}:          wire.BadName,
		{Name: "\u3164", Code: "ahoy"}:             wire.BadName,
		{Name: "\u0410nn", Code: "ahoy"}:           wire.BadName,
		{Name: "Bo", Code: "ahoy", Token: "short"}: wire.BadRequest,
		{Name: "ZOË NG", Code: "ahoy"}:             wire.NameTaken,
		{Name: "Expert", Code: "ahoy"}:             wire.NameTaken,
	} {
		problem := new(wire.Problem)
		if _, err := s.SignUp(t.Context(), request); !errors.As(err, &problem) || problem.Code != want {
			t.Errorf("%+v: got %v, want %s", request, err, want)
		}
	}
}

func TestWithNoAdminTokenNobodyIsTheAdmin(t *testing.T) {
	if open(t).IsAdmin("") {
		t.Error("an empty token is")
	}
}

func TestATokenThatWasKnownIsShutOutOnceItIsReplaced(t *testing.T) {
	s := open(t)
	old := signUp(t, s, "Ann")
	wantName(t, s, old.Token, "Ann")
	renewed, err := s.ReplaceToken(t.Context(), "ann")
	if err != nil {
		t.Fatal(err)
	}
	wantName(t, s, old.Token, "")
	wantName(t, s, renewed.Token, "Ann")
}

func TestATokenIsNotTakenForANameWhenTheDatabaseCannotBeAsked(t *testing.T) {
	s := open(t)
	token := signUp(t, s, "Ann").Token
	ended, end := context.WithCancel(t.Context())
	end()
	if name, err := s.AdoptKey(ended, string(token), "key"); err == nil {
		t.Errorf("the visitor would be called %s", name)
	}
}

func TestARemovedPlayerLosesTheirGamesAndFreesTheirName(t *testing.T) {
	s := open(t)
	ann, bo := signUp(t, s, "Ann"), signUp(t, s, "Bo")
	made, err := s.Games.Create(t.Context(), idOf(t, s, ann.Token), wire.NewGame{Opponent: "friend"}, "")
	_, joinErr := s.Games.Join(t.Context(), idOf(t, s, bo.Token), made.Invite)
	_, removeErr := s.RemovePlayer(t.Context(), "Ann")
	state, lookErr := s.Games.State(t.Context(), idOf(t, s, bo.Token), made.ID)
	if err := errors.Join(err, joinErr, removeErr, lookErr); err != nil || state.Winner != state.You {
		t.Errorf("%v: %+v", err, state)
	}
	wantName(t, s, ann.Token, "")
	signUp(t, s, "Ann")
}
