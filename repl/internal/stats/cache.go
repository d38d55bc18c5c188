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

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/repl/internal/archive"
)

// cacheVersion must change whenever a result, or the coach's judgement, does.
const cacheVersion = "8"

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

// readAll returns the result of each record, in order. It replays only those that are not known.
func (known cache) readAll(games []archive.Finished) []*result {
	const share = 64 // of files, for a core to take at a time
	results := make([]*result, len(games))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for first := 0; first < len(games); first += share {
		group.Go(func() error {
			var rd reader
			for i := first; i < min(first+share, len(games)); i++ {
				s := stampOf(games[i].Path)
				if results[i] = known[s]; results[i] == nil {
					results[i] = rd.read(games[i])
					results[i].Stamp = s
					results[i].isNew = results[i].err == nil
				}
				results[i].game = games[i]
			}
			return nil
		})
	}
	group.Wait()
	return results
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
	for decoder := json.NewDecoder(packed); ; {
		var r result
		if err := decoder.Decode(&r); err == io.EOF {
			return known
		} else if err != nil {
			return nil
		}
		known[r.Stamp] = &r
	}
}
