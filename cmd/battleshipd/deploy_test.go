//go:build linux

package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/battleship/battleship/rules/slowtest"
)

// These run the files in deploy, changed only in their ports and paths.

func deployed(t *testing.T, name string, changes ...string) string {
	text, err := os.ReadFile(filepath.Join("deploy", name))
	for i := 0; i < len(changes); i += 2 {
		if !strings.Contains(string(text), changes[i]) {
			t.Fatalf("%s lacks %q: %v", name, changes[i], err)
		}
	}
	return strings.NewReplacer(changes...).Replace(string(text))
}

// unitFlags is those with which systemd would start the server, apart from its address.
func unitFlags(t *testing.T) []string {
	line := regexp.MustCompile(`ExecStart=\S+ --listen \S+ (.*) \$`).FindStringSubmatch(deployed(t, "battleshipd.service"))
	return strings.Fields(line[1])
}

// writeCertificate writes package httptest's, for 127.0.0.1, and returns a client that trusts it.
func writeCertificate(folder string) *http.Client {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	key, _ := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	os.WriteFile(folder+"/privkey.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600)
	os.WriteFile(folder+"/fullchain.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600)
	trusted := x509.NewCertPool()
	trusted.AddCert(lender.Certificate())
	return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
}

func get(web *http.Client, url string) string {
	response, err := web.Get(url)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return fmt.Sprintf("%d %s %s", response.StatusCode, response.Header.Get("Content-Type"), body)
}

func TestATournamentIsPlayedThroughNginxWithTLS(t *testing.T) {
	t.Parallel()
	nginx, folder, port, front := slowtest.Need(t, "nginx"), t.TempDir(), freePort(), "127.0.0.1:"+freePort()
	p := launch(t, newSQLite(t), port, unitFlags(t)...)
	web := writeCertificate(folder)
	plain, temporary := "127.0.0.1:"+freePort(), "http {"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += kind + "_temp_path " + kind + ";"
	}
	site := deployed(t, "nginx.conf", "127.0.0.1:8080", "127.0.0.1:"+port, "listen 80;", "listen "+plain+";",
		"listen 443", "listen "+front, "/etc/ssl/battleship", folder, "/var/log/nginx", folder, "/run/nginx.pid", "pid",
		"user www-data;", "daemon off; master_process off;", "http {", temporary)
	os.WriteFile(folder+"/nginx.conf", []byte(site), 0o600)
	begin(t, folder, nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr")
	public := "https://" + front
	eventually(t, "nginx", func() bool { return strings.Contains(get(web, public), "battleship --server "+public) })

	c := openCup(t, p.url, `{"name":"Cup","games":2}`)
	trusting := func(args ...string) job {
		return begin(t, folder, "env", append([]string{"SSL_CERT_FILE=" + folder + "/fullchain.pem"}, args...)...)
	}
	source, _ := filepath.Abs("internal/clients/client.py")
	jobs := []job{
		trusting(pathOf(t, builtGame), "enter", "Cup", pathOf(t, builtStarter), "--server", public, "--name", "go", "--time-limit", "5s").says("Waiting"),
		trusting(slowtest.Need(t, "python3"), source, public, "python", string(c.id)).says("entered"),
	}
	c.start()
	for _, j := range jobs {
		j.ends(0)
	}
	wantResults(t, c.standings(), "[go:2 [] python:2 []]")

	begin(t, folder, pathOf(t, builtGame), "join", "http://"+plain+"/join/secret", "--name", "Bo").says("has moved to https://127.0.0.1:")
	if log, _ := os.ReadFile(folder + "/battleship.log"); !strings.Contains(string(log), "POST 301") || strings.Contains(string(log), "secret") {
		t.Errorf("the log is %s", log)
	}
	if got := get(web, public+"/metrics"); !strings.HasPrefix(got, "404") {
		t.Errorf("the metrics are public: %.80s", got)
	}
	get(web, public+"/join/secretinvite")
	p.kill()
	if got := get(web, public+"/v1/games"); !strings.HasPrefix(got, `503 application/problem+json {"title"`) {
		t.Errorf("with the server down: %s", got)
	}
	if log, _ := os.ReadFile(folder + "/battleship.log"); len(log) == 0 || strings.Contains(string(log), "secretinvite") {
		t.Errorf("the log is %.200s", log)
	}
}

func TestOnlyBehindAProxyIsAnAddressTakenFromAHeader(t *testing.T) {
	t.Parallel()
	for want, flags := range map[string][]string{"none": {"--behind-proxy"}, "some": nil} {
		stranger := client{t: t, url: launch(t, newSQLite(t), freePort(), flags...).url}
		isRefused := func() bool { return stranger.try("POST", "/v1/players", `{"name":""}`).status == 429 }
		stranger.header = http.Header{"X-Forwarded-For": {"192.0.2.2, 192.0.2.1"}}
		eventually(t, "a refusal", isRefused)
		stranger.header = http.Header{"X-Forwarded-For": {"192.0.2.1, 192.0.2.2"}}
		got := "none"
		for range 90 {
			if isRefused() {
				got = "some"
			}
		}
		if got != want {
			t.Errorf("with %q, %s of another address's requests are refused", flags, got)
		}
	}
}

func TestPrometheusScrapesWhatItsAlertsAreAbout(t *testing.T) {
	t.Parallel()
	if out, err := exec.Command(slowtest.Need(t, "promtool"), "test", "rules", "testdata/alerts_test.yml").CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
	folder, port, own := t.TempDir(), freePort(), "127.0.0.1:"+freePort()
	signUp(t, launch(t, newSQLite(t), port).url, "red").create(`{"opponent":"easy"}`).ok()
	alerts := deployed(t, "alerts.yml")
	os.WriteFile(folder+"/alerts.yml", []byte(alerts), 0o600)
	os.WriteFile(folder+"/prometheus.yml", []byte(deployed(t, "prometheus.yml", "8080", port, "15s", "1s")), 0o600)
	begin(t, folder, slowtest.Need(t, "prometheus"), "--config.file=prometheus.yml", "--storage.tsdb.path=data", "--web.listen-address="+own)
	for _, query := range append(regexp.MustCompile(`battleship_\w+`).FindAllString(alerts, -1), "battleship_games == 1") {
		eventually(t, query, func() bool {
			return strings.Contains(get(transport, "http://"+own+"/api/v1/query?query="+url.QueryEscape(query)), `"job":"battleship"`)
		})
	}
}

func TestABackupTakenUnderLoadIsRestoredAndPlayedOn(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		p, folder := launch(t, database, freePort()), t.TempDir()
		player := signUp(t, p.url, "red")
		red := player.in(player.create(`{"rules":"beginner","opponent":"easy"}`))
		red.place(redFleet).ok()
		red.fire(1, "C1").ok()
		c := openCup(t, p.url, `{"name":"Cup","rules":"beginner","games":3,"seconds":60,"levels":["easy"]}`)
		entrant := c.enter("green")
		c.start()
		c.play(entrant, 1)

		restored := filepath.Join(folder, "copy")
		underLoad(t, p.url, func(func()) {
			if strings.HasPrefix(database, "postgres") {
				restored = newPostgres(t)
				begin(t, folder, filepath.Join(postgresPrograms(), "pg_dump"), "-Fc", "-f", "copy", database).ends(0)
				begin(t, folder, filepath.Join(postgresPrograms(), "pg_restore"), "-d", restored, "copy").ends(0)
				return
			}
			begin(t, folder, pathOf(t, built), "backup", "copy", "--db", database).ends(0, "Copied")
			begin(t, folder, pathOf(t, built), "backup", "copy", "--db", database).ends(1, "already exists")
		})
		p.kill()

		s := &server{url: launch(t, restored, freePort()).url}
		if r := red.at(s).fire(2, "A1").ok(); len(r.Shots) != 4 {
			t.Errorf("the game goes on as %s", r.body)
		}
		c.client = c.at(s)
		c.play(entrant.at(s), 2)
		wantResults(t, c.awaitEnd(), "[easy:3 [] green:3 []]")
	})
}
