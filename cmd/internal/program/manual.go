//go:build manual

package program

import (
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

// Only the making of a release needs this command, so its modules stay out of the programs:
//
//	go run -tags manual ./cmd/battleship manual FOLDER
func init() {
	addManual = func(root *cobra.Command) {
		root.DisableAutoGenTag = true
		root.AddCommand(&cobra.Command{
			Use: "manual FOLDER", Hidden: true, Args: cobra.ExactArgs(1),
			RunE: func(_ *cobra.Command, args []string) error {
				if err := os.MkdirAll(args[0], 0o755); err != nil {
					return err
				}
				return doc.GenManTree(root, &doc.GenManHeader{Source: "Battleship", Manual: "Battleship"}, args[0])
			},
		})
	}
}
