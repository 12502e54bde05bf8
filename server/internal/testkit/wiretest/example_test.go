//go:build infra

package wiretest

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/shared/protocol"
)

func TestTheBotInTheDocsGathersSparksAndIsMarked(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	server := httpdtest.Start(t, app.Config{})
	ctx, stop := context.WithTimeout(t.Context(), timeout)
	defer stop()
	node := exec.CommandContext(ctx, "node", "--experimental-websocket", "--input-type=module", "-", server.URL)
	node.Stdin, node.Stderr = strings.NewReader(regexp.MustCompile("(?s)```js\n(.*?)```").FindStringSubmatch(string(page))[1]), t.Output()
	output, err := node.StdoutPipe()
	if err == nil {
		err = node.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		stop()
		_ = node.Wait() // it has just been killed
	}()

	var said []string
	for lines := bufio.NewScanner(output); len(said) < 4 && lines.Scan(); {
		said = append(said, lines.Text())
	}
	if len(said) < 4 || !strings.HasPrefix(said[3], "carrying") {
		t.Fatalf("it said %q", said)
	}
	watcher, err := client.Server{URL: server.URL}.Join(ctx, protocol.Hello{Name: "Fern", Code: room.CleanCode(said[0]), Watch: true})
	if err != nil {
		t.Fatal(err)
	}
	defer watcher.Peer.Close()
	if roster := watcher.Roster; !roster.Members[0].Bot || roster.Settings.StandIn || roster.Settings.Seed != "7" {
		t.Errorf("its room has %+v", roster)
	}
}
