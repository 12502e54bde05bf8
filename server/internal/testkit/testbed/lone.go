//go:build linux

package testbed

import (
	"context"
	"path/filepath"
)

// StartLone starts bin/glimwick as a server that is in no cluster, with its SQLite database and its log in dir.
func StartLone(ctx context.Context, dir string, flags ...string) (*Server, error) {
	binary, err := inSourceTree(ctx, "bin", "glimwick")
	if err != nil {
		return nil, err
	}
	address := freeAddress()
	url := "http://" + address
	args := append([]string{binary, "serve", "--addr", address, "--data-dir", filepath.Join(dir, "data")}, flags...)
	server := &Server{newProcess(filepath.Join(dir, "lone.log"), answers(url+"/readyz"), args...), url}
	return server, server.Start(ctx)
}
