//go:build linux

package main

import (
	"database/sql"
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/battleship/battleship/rules/slowtest"
)

// The slow tests start a PostgreSQL of their own, on loopback.

var scratch string

func TestMain(m *testing.M) {
	if size := os.Getenv(bareVariable); size != "" {
		serveBare(size, os.Args[1])
	}
	flag.Parse()
	scratch, _ = os.MkdirTemp("", "battleshipd")
	os.Chmod(scratch, 0o755)                          // for the postgres user
	os.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin") // where Debian keeps nginx
	status := m.Run()
	if running.Load() {
		shared, _ := sharedCluster()
		shared.control("stop", "-m", "immediate")
	}
	os.RemoveAll(scratch)
	os.Exit(status)
}

func postgresPrograms() string {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // where Debian hides it
	if path, err := exec.LookPath("initdb"); err == nil && len(found) == 0 {
		found = []string{path}
	}
	if len(found) == 0 {
		return ""
	}
	return filepath.Dir(found[len(found)-1])
}

func needPostgres(t testing.TB) {
	slowtest.Only(t)
	if postgresPrograms() == "" {
		t.Fatal("PostgreSQL is not installed")
	}
}

type cluster struct {
	dir, port string
	owner     *syscall.Credential // it refuses to run as root
	databases atomic.Int64
}

var running atomic.Bool

var sharedCluster = sync.OnceValues(func() (*cluster, error) {
	running.Store(true)
	return newCluster()
})

// freePort picks one below those that the system hands out, or some connection might take it first.
func freePort() string {
	for {
		port := strconv.Itoa(10_000 + rand.IntN(22_000))
		if listener, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil {
			listener.Close()
			return port
		}
	}
}

func newCluster() (*cluster, error) {
	c := &cluster{port: freePort()}
	c.dir, _ = os.MkdirTemp(scratch, "postgres")
	if nobody, err := user.Lookup("nobody"); err == nil && os.Getuid() == 0 {
		id, _ := strconv.Atoi(nobody.Uid)
		c.owner = &syscall.Credential{Uid: uint32(id), Gid: uint32(id)}
		os.Chown(c.dir, id, id)
	}
	if err := c.run("initdb", "-D", c.dir, "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync"); err != nil {
		return c, err
	}
	return c, c.start()
}

func (c *cluster) start() error {
	return c.control("start", "-o", "-h 127.0.0.1 -k '' -N 300 -p "+c.port)
}

func (c *cluster) control(args ...string) error {
	return c.run("pg_ctl", append([]string{"-w", "-D", c.dir, "-l", c.dir + "/log"}, args...)...)
}

func (c *cluster) run(program string, args ...string) error {
	cmd := exec.Command(filepath.Join(postgresPrograms(), program), args...)
	cmd.Dir = c.dir
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: c.owner}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, out)
	}
	return nil
}

func (c *cluster) newDatabase(t testing.TB) string {
	server := "postgres://test@127.0.0.1:" + c.port + "/"
	name := fmt.Sprint("test", c.databases.Add(1))
	runSQL(t, server+"postgres", "CREATE DATABASE "+name)
	return server + name
}

func openSQL(t testing.TB, address string) *sql.DB {
	driver := "sqlite"
	if strings.HasPrefix(address, "postgres:") {
		driver = "pgx"
	}
	db, err := sql.Open(driver, address)
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func runSQL(t testing.TB, address, statement string) {
	db := openSQL(t, address)
	defer db.Close()
	if _, err := db.Exec(statement); err != nil {
		t.Fatal(err)
	}
}

func newSQLite(t testing.TB) string {
	return filepath.Join(t.TempDir(), "server.db")
}

func newPostgres(t testing.TB) string {
	needPostgres(t)
	c, err := sharedCluster()
	if err != nil {
		t.Fatal(err)
	}
	return c.newDatabase(t)
}

var databases = map[string]func(testing.TB) string{"sqlite": newSQLite, "postgres": newPostgres}

// onBoth runs a test with a new database of each kind.
func onBoth(t *testing.T, test func(t *testing.T, database string)) {
	t.Parallel()
	for name, newDatabase := range databases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newDatabase(t))
		})
	}
}
