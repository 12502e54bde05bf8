package replay_test

import (
	"fmt"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/testkit/schematest"
)

func TestTheStoredSchemaIsAsPinned(t *testing.T) {
	roots := map[string]any{"Header": replay.Header{}, "World": game.World{}, "Command": replay.StoredCommand{}}
	for name, command := range replay.CommandsByName() {
		roots["Command:"+name] = command
	}
	schematest.Pin(t, fmt.Sprintf("testdata/format-%d.schema", replay.Format), *update, roots)
}
