// Record makes the fixtures of package released, by playing on a release's binary for a minute and a half:
//
//	go run ./server/internal/testkit/released/record BINARY FOLDER
//
// The folder must hold glimwick.toml, words.txt and scripts, and nothing else. The client's side of the
// conversation is encoded by this checkout, so run it from one whose shared/protocol is the release's.
package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"glimwick/server/internal/testkit/child"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/released"
)

// A session is the release's server, and what has been learned from it so far.
type session struct {
	binary, url string
	process     *exec.Cmd
	mu          sync.Mutex // guards Rounds
	released.Manifest
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: record BINARY FOLDER")
	}
	s, dir := &session{binary: os.Args[1]}, os.Args[2]
	s.People, s.Rounds = map[string]released.Person{}, map[string]released.Round{}
	for i, name := range []string{"Ada", "Bo", "Cy", "Dee", "Eve", "Flo"} {
		s.People[name] = released.Person{Name: name, Cookie: "glimwick_profile=1." + rand.Text(), Device: rand.Text(), Address: fmt.Sprint("203.0.113.", i+1)}
	}

	s.start(dir)
	var playing sync.WaitGroup
	for _, play := range []func(){s.playTeams, s.playPauses, s.playScripts, s.playRanked} {
		playing.Go(play)
	}
	playing.Wait()
	s.moderate()
	s.stopInMidRound()
	s.StoppedAt = time.Now().UTC()
	check(os.Remove(filepath.Join(dir, "data", "server.lock")))

	// What the release shows of its own data folder is asked of a copy, which the asking changes.
	scratch := must.Get(os.MkdirTemp("", "glimwick-record-"))
	defer os.RemoveAll(scratch)
	check(os.CopyFS(scratch, os.DirFS(dir)))
	s.start(scratch)
	defer s.stop()
	check(os.Mkdir(filepath.Join(dir, "answers"), 0o750))
	for file, path := range released.Answers {
		check(os.WriteFile(filepath.Join(dir, file), s.request("Ada", "GET", path, ""), 0o600))
	}
	ada := s.resume(s.MidRound, "Ada")
	check(ada.ReadScores())
	s.MidRound.Shown = slices.Concat(ada.Received...)
	turns := s.converse()
	s.Dormant.Shown = turns[0].Received[0]
	writeJSON(filepath.Join(dir, "conversation.json"), turns)
	writeJSON(filepath.Join(dir, "manifest.json"), s.Manifest)
}

func writeJSON(path string, value any) {
	check(os.WriteFile(path, append(must.Get(json.MarshalIndent(value, "", "  ")), '\n'), 0o600))
}

func (s *session) start(dir string) {
	s.process = exec.CommandContext(context.Background(), s.binary, "serve", "--config", filepath.Join(dir, released.SettingsFile))
	s.process.Stderr = os.Stderr
	s.url = must.Get(child.Start(s.process))
	log.Printf("process %d serves %s", s.process.Process.Pid, s.url)
}

func (s *session) stop() {
	check(s.process.Process.Signal(os.Interrupt))
	check(s.process.Wait())
}

func (s *session) request(who, method, path, body string) []byte {
	return must.Get(s.People[who].Request(context.Background(), method, s.url, path, body))
}

// field returns one text of a JSON object.
func field(object []byte, name string) string {
	var fields map[string]any
	check(json.Unmarshal(object, &fields))
	return fields[name].(string)
}
