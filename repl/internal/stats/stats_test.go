package stats

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestTheCacheNeverChangesTheReport(t *testing.T) {
	const start = "battleship record 1\nrules size=2 fleet=Tug:1\nplayer 1 human\nplayer 2 computer easy\n1 place Tug A2\n2 place Tug B2\n"
	var paths []string
	for n, folder := 0, t.TempDir(); n < worthCaching+1; n++ {
		paths = append(paths, filepath.Join(folder, fmt.Sprint(n, ".txt")))
		os.WriteFile(paths[n], []byte(start+[]string{"1 fire B2", "1 resign", "", "junk"}[n%4]), 0o600)
	}
	_, cache := Of(paths, nil)
	os.WriteFile(paths[1], []byte(start+"1 fire B2\n"), 0o600)
	want, _ := Of(paths, nil)
	if got, newCache := Of(paths, cache); !reflect.DeepEqual(got, want) || newCache != nil || want.Wins != 127 || len(want.Damaged) != 125 {
		t.Errorf("with the cache: %+v, want %+v", got.Tally, want.Tally)
	}
	if got, newCache := Of(paths, bytes.ReplaceAll(cache, []byte("true\t1\t"), []byte("true\t9\t"))); !reflect.DeepEqual(got, want) || newCache == nil {
		t.Errorf("with a damaged cache: %+v, want %+v", got.Tally, want.Tally)
	}
}
