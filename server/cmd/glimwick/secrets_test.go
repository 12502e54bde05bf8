package main

import (
	"strings"
	"testing"
)

func TestAPasswordThatLacksItsQuotesIsNotRepeatedInTheError(t *testing.T) {
	for args, want := range map[string]string{
		"serve --server-password four moths, or more": "='its words'",
		"serve --server-password=four moths":          "='its words'",
		"serve --server-password -moths":              "='its words'",
		"serve --server-password moths --bots 3 four": "unexpected argument four",
	} {
		if err := run(t.Context(), strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "moths") {
			t.Errorf("%s: %v", args, err)
		}
	}
}
