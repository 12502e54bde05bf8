//go:build linux

package main

// This file is how the soak asks things of the server as its operator.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"glimwick/server/internal/engine/transport"
)

var errNotRunning = errors.New("the server is not running")

func (s *server) ask(method, path string) ([]byte, error) { return s.send(method, path, nil) }

// askJSON sends a body, unless it is nil, and decodes the answer.
func (s *server) askJSON(method, path string, body, into any) (err error) {
	var text []byte
	if body != nil {
		text, err = json.Marshal(body)
	}
	if err == nil {
		text, err = s.send(method, path, text)
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

func (s *server) send(method, path string, body []byte) ([]byte, error) {
	link := s.link.Load()
	if link == nil {
		return nil, errNotRunning
	}
	request, err := http.NewRequest(method, *link+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+adminToken)
	reply, err := direct.Do(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	body, err = io.ReadAll(reply.Body)
	if reply.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("%s %s: %w", method, path, &transport.StatusError{StatusCode: reply.StatusCode, Body: string(body)})
	}
	return body, err
}

// direct leaves no connection open, which would count as the server's.
var direct = &http.Client{
	Transport: &http.Transport{DisableKeepAlives: true, DisableCompression: true, TLSClientConfig: certificate.Client()},
	Timeout:   waitTimeout,
}

// freeSeats removes whoever is away. A room may close meanwhile, and the caller tries again, so errors are passed over.
func (s *server) freeSeats() {
	var rooms []struct{ Code string }
	_ = s.askJSON("GET", "/api/admin/rooms", nil, &rooms)
	for _, r := range rooms {
		var details struct {
			Players, Spectators []struct {
				ID             int
				Bot, Connected bool
			}
		}
		path := "/api/admin/rooms/" + r.Code
		_ = s.askJSON("GET", path, nil, &details)
		people := 0
		for _, m := range append(details.Players, details.Spectators...) {
			if m.Bot {
				continue
			}
			people++
			if !m.Connected {
				_, _ = s.ask("POST", fmt.Sprintf("%s/players/%d/kick", path, m.ID))
			}
		}
		if people == 0 { // perhaps a lobby that nobody entered
			_, _ = s.ask("DELETE", path)
		}
	}
}
