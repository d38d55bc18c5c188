// Package utf turns the bytes of a file into text. It stands apart from package prose because it
// needs another module, and the first lessons' workspace has none.
package utf

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads bytes as UTF-8, or as the UTF-16 that a byte-order mark announces.
// It drops the mark, guesses nothing, and passes invalid UTF-8 on as it is.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}
