package stats

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/battleship/battleship/repl/internal/archive"
)

func TestTheCacheNeverChangesTheReport(t *testing.T) {
	const start = "battleship record 1\nrules size=2 fleet=Tug:1\nplayer 1 human\nplayer 2 computer easy\n1 place Tug A2\n2 place Tug B2\n"
	var paths []archive.Finished
	for n, folder := 0, t.TempDir(); n < 200; n++ {
		paths = append(paths, archive.Finished{Path: filepath.Join(folder, fmt.Sprint(n, ".txt"))})
		os.WriteFile(paths[n].Path, []byte(start+[]string{"1 fire B2", "1 resign", "", "junk"}[n%4]), 0o600)
	}
	data := encodeCache(cache{}.readAll(paths))
	if known := decodeCache(data); len(known) != 150 || encodeCache(known.readAll(paths)) != nil {
		t.Errorf("the cache knows %d games, want all 150 that can be read", len(known))
	}

	os.WriteFile(paths[1].Path, []byte(start+"1 fire B2\n"), 0o600)
	want := sumUp(cache{}.readAll(paths))
	got := sumUp(decodeCache(data).readAll(paths))
	if !reflect.DeepEqual(got, want) || want.Wins != 51 || len(want.Damaged) != 50 {
		t.Errorf("with the cache: %+v, want %+v", got.Tally, want.Tally)
	}

	data[len(data)/2]++
	if known := decodeCache(data); known != nil {
		t.Errorf("a damaged cache knows %d games", len(known))
	}
}
