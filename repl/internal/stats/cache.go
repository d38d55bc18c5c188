package stats

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
)

// worthCaching is how many records must have been replayed before it pays to
// write the cache again.
const worthCaching = 500

// cacheVersion must change whenever result does.
const cacheVersion = 1

// readAll returns the result of every record, on all cores. It replays only the
// files that the cache does not know by name, size and time, and returns a new
// cache if there were many. The records stay the only source of truth: a cache
// that is missing, old or damaged is ignored.
func readAll(paths []string, cache []byte) (results []result, newCache []byte) {
	known := decode(cache)
	results, stamps := make([]result, len(paths)), make([]string, len(paths))
	var replayed atomic.Int64
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for first := range workers {
		group.Go(func() {
			var rd reader
			for i := first; i < len(paths); i += workers {
				var ok bool
				stamps[i] = stamp(paths[i])
				if results[i], ok = known[stamps[i]]; !ok {
					results[i] = rd.read(paths[i])
					replayed.Add(1)
				}
			}
		})
	}
	group.Wait()
	if replayed.Load() < worthCaching {
		return results, nil
	}
	return results, encode(stamps, results)
}

func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(filepath.Base(path), " ", info.Size(), " ", info.ModTime().UnixNano())
}

func heading(body []byte) string {
	return fmt.Sprintf("battleship cache %d %08x", cacheVersion, crc32.ChecksumIEEE(body))
}

func encode(stamps []string, results []result) []byte {
	known := map[string]result{}
	for i, r := range results {
		if r.err == nil && stamps[i] != "" {
			known[stamps[i]] = r
		}
	}
	body, _ := json.Marshal(known)
	return append([]byte(heading(body)+"\n"), body...)
}

func decode(cache []byte) (known map[string]result) {
	first, body, _ := bytes.Cut(cache, []byte("\n"))
	if string(first) != heading(body) || json.Unmarshal(body, &known) != nil {
		return nil
	}
	return known
}
