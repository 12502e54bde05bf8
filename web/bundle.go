// Package web carries the built pages inside the binary.
package web

import (
	"embed"
	"io/fs"
)

// The committed dist/.keep lets this compile before make has built anything.
//
//go:embed all:dist
var embedded embed.FS

// Bundle returns what Vite and precompress left in dist. After a bare `go build` it has no index.html.
func Bundle() fs.FS {
	dist, err := fs.Sub(embedded, "dist")
	if err != nil {
		panic(err) // Sub fails only on a malformed name
	}
	return dist
}
