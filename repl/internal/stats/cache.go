package stats

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

const (
	// worthCaching is how many records must have been replayed before it pays to
	// write the cache again.
	worthCaching = 500
	// cacheVersion must change whenever result.encode, what it is given, or the coach's judgement does.
	cacheVersion = 6
	// batchSize is how many results are held at once, however many games there are.
	batchSize = 2048
)

// entry is one file and its result.
type entry struct {
	stamp    string // a hash of the file's name, size and time
	result   result
	line     string // the result, encoded
	replayed bool
}

// readAll calls add with the result of every record, in order. It replays only the
// files that the cache does not know, and returns a new cache if there were many.
// The records stay the only source of truth: a cache that is missing, old or
// damaged is ignored.
func readAll(paths []string, cache []byte, add func(result)) (newCache []byte) {
	known := decodeCache(cache)
	// The heading always has the same length, so room is kept for it.
	newCache = append(make([]byte, 0, len(cache)), heading(nil)...)
	replayed := 0
	for batch := range slices.Chunk(paths, batchSize) {
		for _, e := range readBatch(batch, known) {
			add(e.result)
			if e.replayed {
				replayed++
			}
			if e.result.err == nil && e.stamp != "" {
				newCache = fmt.Appendf(newCache, "%s\t%s\n", e.stamp, e.line)
			}
		}
	}
	if replayed < worthCaching {
		return nil
	}
	copy(newCache, heading(newCache[len(heading(nil)):]))
	return newCache
}

// readBatch shares some files out among the cores.
func readBatch(paths []string, known map[string]string) []entry {
	const share = 64
	entries := make([]entry, len(paths))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for first := 0; first < len(paths); first += share {
		group.Go(func() error {
			var rd reader
			for i := first; i < min(first+share, len(paths)); i++ {
				entries[i] = rd.entry(paths[i], known)
				entries[i].result.file = file{paths[i], entries[i].stamp}
			}
			return nil
		})
	}
	group.Wait()
	return entries
}

func (rd *reader) entry(path string, known map[string]string) (e entry) {
	if info, err := os.Stat(path); err == nil {
		hash := fnv.New64a()
		fmt.Fprint(hash, filepath.Base(path), " ", info.Size(), " ", info.ModTime().UnixNano())
		e.stamp = strconv.FormatUint(hash.Sum64(), 36)
	}
	if line, found := known[e.stamp]; found {
		return entry{stamp: e.stamp, result: decodeResult(line), line: line}
	}
	e.result = rd.read(path)
	e.line = e.result.encode()
	e.replayed = true
	return e
}

func heading(body []byte) string {
	return fmt.Sprintf("battleship cache %d %08x\n", cacheVersion, crc32.ChecksumIEEE(body))
}

// decodeCache returns the encoded results by stamp, or none if the cache is not sound.
func decodeCache(cache []byte) map[string]string {
	first, body, _ := bytes.Cut(cache, []byte("\n"))
	if string(first)+"\n" != heading(body) {
		return nil
	}
	known := map[string]string{}
	for line := range strings.Lines(string(body)) {
		stamp, result, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		known[stamp] = result
	}
	return known
}
