package utf_test

import (
	"fmt"
	"io"
	"strings"

	"github.com/battleship/battleship/rules/prose/utf"
)

func ExampleDecode() {
	text, _ := io.ReadAll(utf.Decode(strings.NewReader("\xff\xfeB\x005\x00")))
	fmt.Println(string(text))
	// Output: B5
}
