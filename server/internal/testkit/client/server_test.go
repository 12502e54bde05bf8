package client

import (
	"strings"
	"testing"
)

func TestAServersAddressIsReadAsPeopleWriteIt(t *testing.T) {
	for typed, want := range map[string]string{
		"localhost:8080":                 "http://localhost:8080",
		"http://[::1]:8080/\r\n":         "http://[::1]:8080",
		"HTTPS://game.example/play/?a#b": "https://game.example/play",
		"wss://game.example/play/ws":     "https://game.example/play",
	} {
		if got, err := ParseServer(typed, ""); err != nil || got.URL != want {
			t.Errorf("%q: got %q, %v", typed, got.URL, err)
		}
	}
	for _, typed := range []string{"", ":8080", "ftp://game.example", "http://", "localhost:port", "two words"} {
		if _, err := ParseServer(typed, ""); err == nil || !strings.Contains(err.Error(), "not a URL like") {
			t.Errorf("%q: got %v", typed, err)
		}
	}
}
