package remote_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
)

const goodState = `{"id":"g","version":3,"phase":"battle","you":1,"turn":1,"move":2,"due":1,"players":["Ann","Bo"],
"rules":{"rows":4,"cols":4,"fleet":[{"name":"Tug","length":2}],"touch":"yes","firing":"single","announce":"sunk"},
"fleet":["A1-A2"],"shots":[{"by":1,"square":"C3","result":"hit"},{"by":2,"square":"D4","result":"miss"}]}`

// mock signs anyone up with a token, and answers all else with a handler.
func mock(t *testing.T, token string, answer http.HandlerFunc) remote.Address {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/players" {
			fmt.Fprintf(w, `{"token":%q}`, token)
			return
		}
		answer(w, r)
	}))
	t.Cleanup(server.Close)
	return remote.Address(server.URL)
}

func saying(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		io.WriteString(w, body)
	}
}

func play(t *testing.T, address remote.Address, o remote.Options) (player.State, error) {
	seat, err := remote.New(address, o).Play(t.Context(), rules.Classic(), "easy", 0)
	if err != nil {
		return player.State{}, err
	}
	return seat.State(t.Context())
}

var ann = remote.Options{Name: "Ann"}

func TestAStateThatCouldNotBeDrawnIsRefused(t *testing.T) {
	for good, bad := range map[string]string{
		`"you":1`: `"you":3`, `"rows":4`: `"rows":4000000`, `"Tug"`: `"\u001b[2J"`, `"A1-A2"`: `"A4-A5"`, `"C3"`: `"Z9"`,
		`"by":2`: `"by":0`, `"hit"`: `"sunk"`, `["Ann","Bo"]`: `[]`, `"single"`: `"wild"`, `{"id"`: `<html>`,
	} {
		_, err := play(t, mock(t, "t", saying(200, strings.Replace(goodState, good, bad, 1))), ann)
		if err == nil || !strings.Contains(err.Error(), "makes no sense") {
			t.Errorf("with %s: %v", bad, err)
		}
	}
}

func TestAServersWordsStayText(t *testing.T) {
	state, err := play(t, mock(t, "t", saying(200, strings.Replace(goodState, "Bo", `\u001b[2J\nBo`, 1))), ann)
	if err != nil || state.Players.Two.Name != "?[2J Bo" {
		t.Errorf("got %q, %v", state.Players, err)
	}
	_, err = play(t, mock(t, "t", saying(409, `{"code":"x","detail":"\u001b[2J\nYou win"}`)), ann)
	if err == nil || err.Error() != "the server says: ?[2J You win" {
		t.Errorf("got %q", err)
	}
	if _, err := play(t, mock(t, "t", saying(502, "<html>")), ann); !errors.Is(err, online.ErrUnreachable) {
		t.Errorf("got %q", err)
	}
}

func TestATokenGoesOnlyToItsOwnServer(t *testing.T) {
	var heard []string
	other := mock(t, "other", func(w http.ResponseWriter, r *http.Request) {
		heard = append(heard, r.Header.Get("Authorization"))
		io.WriteString(w, goodState)
	})
	own := mock(t, "own", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, string(other)+r.URL.Path, http.StatusTemporaryRedirect)
	})
	kept := remote.Options{Name: "Ann", Folder: t.TempDir()}
	play(t, own, kept)
	play(t, other, kept)
	if fmt.Sprint(heard) != "[Bearer other Bearer other]" {
		t.Errorf("the other server heard %q", heard)
	}
}

func TestATokenOfVersion1IsFound(t *testing.T) {
	c := remote.New("http://example.test", remote.Options{Folder: "testdata/version1", NoSave: true})
	if token := remote.TokenOf(c); c.HowToReturn("")[1] != "battleship resume --server http://example.test --name Ann" || token != "SAMPLE" {
		t.Errorf("got %s, with the token %q", c.HowToReturn("")[1], token)
	}
}

func TestALinkIsReadAsAChatLeavesIt(t *testing.T) {
	for _, link := range []string{"http://Host:80/b/join/k3", "<http://host:80/b/join/k3>.", " host:80/b/join/k3/\n",
		"http://host:80/b/join/k3?fbclid=a/join/b", "http://host:80/b/join/k3/#top"} {
		if address, invite, err := remote.ParseLink(link); address != "http://host:80/b" || invite != "k3" {
			t.Errorf("%q gives %s, %s, %v", link, address, invite, err)
		}
	}
	if _, _, err := remote.ParseLink("k3"); err == nil {
		t.Error("an invite alone names no server")
	}
}

const goodTournament = `{"id":"k3f7x2","name":"Cup\u001b[2J","phase":"over","games":1,"away":["\u0007"],"cross_table":[[0]],
"players":[{"name":"A\nYou win","forfeits":1,"forfeit_reasons":[{"reason":"\u001b]0;","games":1}]}]}`

func TestATournamentFromAServerIsOnlyText(t *testing.T) {
	got, err := remote.New(mock(t, "t", saying(200, goodTournament)), ann).Tournament(t.Context(), "k3f7x2")
	if text := (report.OnServer{Tournament: got}).Text(report.Style{Width: window.Unlimited}); err != nil || strings.ContainsAny(text, "\x1b\a") || !strings.Contains(text, " A You win\n") {
		t.Errorf("%v: %q", err, text)
	}
	ragged := strings.Replace(goodTournament, "[[0]]", "[[]]", 1)
	if _, err := remote.New(mock(t, "t", saying(200, ragged)), ann).Tournament(t.Context(), "k3f7x2"); err == nil {
		t.Error("a cross table that does not fit was taken")
	}
}

func TestANameThatTwoTournamentsHaveIsRefused(t *testing.T) {
	list := `{"tournaments":[{"id":"second","name":"cup","phase":"open"},{"id":"oldlot","name":"Cup","phase":"over"}]}`
	client := remote.New(mock(t, "t", saying(200, list)), ann)
	if _, err := client.FindTournament(t.Context(), "CUP"); err == nil || !strings.Contains(err.Error(), "second (open) or oldlot (over)") {
		t.Error(err)
	}
	if id, err := client.FindTournament(t.Context(), "01DL0T"); id != "oldlot" {
		t.Error(id, err)
	}
}

func TestADeadlineIsGivenByOurOwnClock(t *testing.T) {
	theirs := time.Now().Add(-time.Hour).UTC()
	deadline := fmt.Sprintf(`"deadline":%q,"due"`, theirs.Add(time.Minute).Format(time.RFC3339))
	address := mock(t, "t", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Date", theirs.Format(http.TimeFormat))
		io.WriteString(w, strings.Replace(goodState, `"due"`, deadline, 1))
	})
	seat, err := remote.New(address, ann).Play(t.Context(), rules.Classic(), "easy", 0)
	if err != nil {
		t.Fatal(err)
	}
	if ours, _ := seat.Clock(); time.Until(ours).Round(time.Minute) != time.Minute {
		t.Errorf("%v is left, want a minute", time.Until(ours))
	}
}

func TestATurnThatCouldNotBePlayedIsRefused(t *testing.T) {
	for _, change := range [][2]string{
		{`"due":1`, `"due":0`},
		{`"due":1`, `"due":16`}, // of the 16 squares, one has been tried
		{`"hit"`, `"sunk","ship":"Tug"`},
	} {
		_, err := play(t, mock(t, "t", saying(200, strings.Replace(goodState, change[0], change[1], 1))), ann)
		if err == nil || !strings.Contains(err.Error(), "makes no sense") {
			t.Errorf("with %s: %v", change[1], err)
		}
	}
}

func TestAnyPageOfATournamentNamesIt(t *testing.T) {
	for _, page := range []string{"k3", "k3/", "k3/games?player=Ann"} {
		if address, id := remote.CutPage("http://host/tournaments/" + page); address != "http://host" || id != "k3" {
			t.Errorf("%q gives %s, %s", page, address, id)
		}
	}
}
