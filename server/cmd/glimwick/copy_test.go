package main

import (
	"strings"
	"testing"
)

func TestAMistakeWithTheDatabasesURLNamesTheFixAndNeverThePassword(t *testing.T) {
	t.Chdir(t.TempDir())
	for args, want := range map[string]string{
		"copy":                                 "--database-url",
		"copy postgres://ada:hunter2@db/games": "unexpected argument",
		"copy --database-url mysql://ada:hunter2@db/games":      "--database-url cannot be used",
		"backup --database-url postgres://ada:hunter2@db/games": "pg_dump",
	} {
		if err := run(t.Context(), strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
