// Package clients holds the starter clients, which the server hands out. Each speaks the
// API directly, with nothing but its language's standard library.
package clients

import "embed"

// Files is client.py, client.js and client.rb.
//
//go:embed client.py client.js client.rb
var Files embed.FS
