package stats

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/battleship/battleship/repl/internal/archive"
)

// cacheVersion must change whenever a result, or the coach's judgement, does.
const cacheVersion = "9"

// stamp is a hash of a file's name, size and time. It changes when the file does.
type stamp uint64

// cache holds the results of records that were read before. The records stay the only source of
// truth, so a cache that is missing, old or damaged is ignored.
type cache map[stamp]*result

func stampOf(path string) stamp {
	hash := fnv.New64a()
	if info, err := os.Stat(path); err == nil {
		fmt.Fprint(hash, filepath.Base(path), " ", info.Size(), " ", info.ModTime().UnixNano())
	}
	return stamp(hash.Sum64())
}

// readAll returns the result of each record, in order. It uses every core, since there may be thousands.
func (known cache) readAll(games []archive.Finished) []*result {
	results := make([]*result, len(games))
	cores := runtime.GOMAXPROCS(0)
	var workers sync.WaitGroup
	for core := range cores {
		workers.Go(func() {
			for i := core; i < len(games); i += cores {
				results[i] = known.read(games[i])
			}
		})
	}
	workers.Wait()
	return results
}

// read returns the result of one record, which it replays only if it is not in the cache.
func (known cache) read(g archive.Finished) *result {
	s := stampOf(g.Path)
	r := known[s]
	if r == nil {
		r = readResult(g)
		r.Stamp = s
		r.isNew = r.err == nil
	}
	r.game = g
	return r
}

// keepCache stores some results, if any of them is new.
func keepCache(a *archive.Archive, results []*result) {
	if data := encodeCache(results); data != nil {
		a.KeepCache(data)
	}
}

// encodeCache writes some results as lines of JSON. Gzip adds a checksum, which shows any damage.
// It returns nil if the last cache had them all.
func encodeCache(results []*result) []byte {
	if !slices.ContainsFunc(results, func(r *result) bool { return r.isNew }) {
		return nil
	}
	var data bytes.Buffer
	packed, _ := gzip.NewWriterLevel(&data, gzip.BestSpeed)
	packed.Comment = cacheVersion
	encoder := json.NewEncoder(packed)
	for _, r := range results {
		if r.err == nil {
			encoder.Encode(r)
		}
	}
	packed.Close()
	return data.Bytes()
}

func decodeCache(data []byte) cache {
	packed, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil || packed.Comment != cacheVersion {
		return nil
	}
	known := cache{}
	decoder := json.NewDecoder(packed)
	for {
		var r result
		err := decoder.Decode(&r)
		if err == io.EOF {
			return known
		}
		if err != nil {
			return nil
		}
		known[r.Stamp] = &r
	}
}
