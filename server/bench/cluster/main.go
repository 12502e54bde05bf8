//go:build linux

// Cluster measures the figures behind the sizing in docs/scaling.md: the directory at two sizes, and what each part of a cluster spends on its players.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"
)

// limit ends a part that has gone wrong.
const limit = 100 * time.Second

func main() {
	parts := map[string]func(context.Context) error{"directory": compareDirectories, "cost": measureCost}
	names := os.Args[1:]
	if len(names) == 0 {
		names = []string{"directory", "cost"}
	}
	for _, name := range names {
		if parts[name] == nil {
			log.Fatalf("there is no part %q; use directory or cost", name)
		}
		ctx, cancel := context.WithTimeout(context.Background(), limit)
		err := parts[name](ctx)
		cancel()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println()
	}
}
