package doctor

import (
	"fmt"
	"os"
	"testing"

	"glimwick/server/internal/app"
)

func TestAnotherGlimwickOnThePortIsToldFromThisOne(t *testing.T) {
	running, c := setUp(t), setUp(t)
	start(t, &running, app.Config{})
	expect(t, running, "ok port: Glimwick is running", "ok descriptors: the running server's limit")
	c.Settings.Addr = running.Settings.Addr
	expect(t, c, fmt.Sprintf(`FAIL port: .*\(process %d\).*does not use the data folder`, os.Getpid()), "ok descriptors: this shell's limit")
	running.Settings.Addr = "127.0.0.1:0"
	expect(t, running, "warn port: .*is using the data folder")
}
