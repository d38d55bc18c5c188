//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/cli"
	"github.com/battleship/battleship/cmd/internal/wire"
)

func want[T any](t testing.TB, got T, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func (s seat) post(what, body string) reply {
	s.t.Helper()
	return s.try("POST", s.path+"/"+what, body)
}

// wait makes a long poll that is answered at once.
func (s seat) wait() reply {
	s.t.Helper()
	return s.try("GET", s.path+"?after=1", "").ok()
}

func TestAnOpponentIsSeenToLeaveAndComeBack(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		red, blue := friends(t, s.url)
		want(t, blue.post("leave", "").ok().Away, "[false true]")
		want(t, blue.wait().Away, "[false false]")
		for range 2 {
			want(t, red.wait().Away, "[false false]")
			s.pass(5)
		}
		want(t, red.look().Away, "[false true]")
		want(t, client{t: t, url: s.url}.try("GET", red.path, "").Away, "[false false]")
	})
}

func TestAPlayerWhoMovesToAnotherServerHasNotLeft(t *testing.T) {
	t.Parallel()
	database := newPostgres(t)
	first := serve(t, database)
	second := serveWith(t, database, first.clock, "")
	red, blue := friends(t, first.url)
	blue.wait()
	for range 2 {
		first.pass(5)
		red.wait()
		blue.at(second).wait()
	}
	want(t, red.look().Version, "4")
}

func TestOnlySetPhrasesAreSaidAndNotTooOften(t *testing.T) {
	t.Parallel()
	s := serve(t, newSQLite(t))
	red, blue := friends(t, s.url)
	red.post("say", `{"phrase":"you stink"}`).refused(422, wire.BadPhrase)
	red.post("say", `{"phrase":"GL"}`).ok()
	red.post("say", `{"phrase":"gl"}`).ok()
	red.post("say", `{"phrase":"hi"}`).refused(409, wire.LimitReached)
	red.fire(1, "A1").ok()
	blue.post("resign", "").ok()
	s.pass(3)
	red.post("say", `{"phrase":"gg"}`).ok()
	want(t, blue.look().Said, "[{1 gl} {1 gg}]")
	want(t, blue.look().Played, "0")
}

func TestARematchIsSeenAndChangesTheFirstShotAndTheScore(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		red, blue := friends(t, serve(t, database).url)
		starter, other := red, blue
		for i, score := range []string{"[1 0]", "[1 1]", "[2 1]"} {
			starter.fire(1, "A1").ok()
			other.post("resign", "").ok()
			want(t, red.look().Score, score)
			if i == 0 {
				offer := blue.in(blue.post("rematch", ""))
				want(t, red.look().Rematch, "2")
				wantEnd(t, offer.post("leave", ""), "over 0 abandoned")
				want(t, red.look().Rematch, "0")
			}
			red, blue = red.in(red.post("rematch", "")), blue.in(blue.post("rematch", ""))
			red.place(redFleet).ok()
			blue.place(blueFleet).ok()
			if starter, other = red, blue; i%2 == 0 {
				starter, other = blue, red
			}
		}
	})
}

func TestLeavingWithdrawsAnOfferAndIsNoLossBeforeTheFirstShot(t *testing.T) {
	t.Parallel()
	red, blue := friends(t, serve(t, newSQLite(t)).url)
	wantEnd(t, blue.post("resign", ""), "over 0 abandoned")
	const seek = `{"opponent":"anyone"}`
	wantEnd(t, red.in(red.create(seek)).post("leave", ""), "over 0 abandoned")
	wantEnd(t, blue.create(seek), "waiting 0 ")
	wantEnd(t, red.in(red.create(beginners)).post("leave", ""), "waiting 0 ")
}

func TestHalfAFleetIsKeptAndIsSecret(t *testing.T) {
	t.Parallel()
	red, blue := friends(t, serve(t, newSQLite(t)).url)
	draft := func(placements string) reply {
		return red.try("PUT", red.path+"/draft", `{"ships":`+list(placements)+`}`)
	}
	draft("D1-D2 D2-B2").refused(422, "overlap")
	draft("D1-D2").refused(422, wire.BadFleet)
	draft("- d4-b4").ok()
	want(t, red.look().Draft, "[- B4-D4]")
	want(t, blue.look().Draft, "[]")
	want(t, red.fire(1, "A1").ok().Draft, "[]")
	draft("- A1-A3").refused(409, wire.Started)
}

func (c client) finished(query string) (list wire.Games) {
	c.t.Helper()
	json.Unmarshal([]byte(c.try("GET", "/v1/games?phase=over"+query, "").ok().body), &list)
	return list
}

func TestFinishedGamesComeInPagesAndCanBePruned(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		red, blue := friends(t, s.url)
		var ended []string
		for range 55 {
			s.clock.passed.Add(int64(time.Millisecond))
			ended = slices.Insert(ended, 0, string(blue.in(blue.create(beginners)).post("resign", "").ID))
		}
		first := blue.finished("")
		last := blue.finished("&page=" + string(first.Next))
		var listed []string
		for _, g := range append(first.Games, last.Games...) {
			listed = append(listed, string(g.ID))
		}
		want(t, listed, fmt.Sprint(ended))
		want(t, fmt.Sprint(len(first.Games), len(last.Next), len(red.finished("").Games)), "50 0 0")
		blue.try("GET", "/v1/games?phase=over&page=x", "").refused(400, wire.BadRequest)
		for _, unknown := range []string{"k3f7x2", "k3f0x2"} { // no id has a 0
			want(t, len(blue.finished("&tournament="+unknown).Games), "0")
		}

		wantAdmin(t, s, "prune 2026-03-13 --yes", "0 games")
		wantAdmin(t, s, "prune 2026-03-16", "55 games that ended before 2026-03-16", "add --yes")
		want(t, len(blue.finished("").Games), "50")
		wantAdmin(t, s, "prune 2026-03-16 --yes", "55 games", "Done")
		blue.try("GET", "/v1/games/"+ended[0], "").refused(404, wire.NotFound)
		red.fire(1, "A1").ok()
	})
}

func wantAdmin(t *testing.T, s *server, line string, phrases ...string) (printed string) {
	t.Helper()
	var out bytes.Buffer
	environment := map[string]string{"BATTLESHIP_SERVER": s.url, "BATTLESHIP_ADMIN_TOKEN": adminToken}
	cli.Run(t.Context(), strings.Fields(line), &out, &out, func(name string) string { return environment[name] })
	for _, phrase := range phrases {
		if !strings.Contains(out.String(), phrase) {
			t.Errorf("%s prints %s, without %q", line, &out, phrase)
		}
	}
	return out.String()
}

func TestSigningUpCanBeRepeatedAndAnInviteLetsInOnlyOne(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		stranger := client{t: t, url: serveWith(t, database, new(clock), "ahoy").url}
		ann := client{t: t, url: stranger.url, token: "a-token-of-her-own-making"}
		for range 2 {
			stranger.try("POST", "/v1/players", `{"name":"Ann","code":"ahoy","token":"`+string(ann.token)+`"}`).ok()
		}
		stranger.try("POST", "/v1/players", `{"name":"Ann","code":"ahoy","token":"somebody-elses-token-here"}`).refused(409, wire.NameTaken)
		made := ann.create(beginners).ok()
		with := func(name, invite string) reply {
			return stranger.try("POST", "/v1/players", `{"name":"`+name+`","invite":"`+invite+`"}`)
		}
		stranger.try("GET", "/v1/invites/"+string(made.Invite), "").ok()
		with("Bo", "madeup").refused(404, wire.NotFound)
		with("Bo", string(made.Invite)).ok()
		with("Cy", string(made.Invite)).refused(409, wire.InviteUsed)
		want(t, ann.in(made).look().Players, "[Ann Bo]")
	})
}
