package refusal_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"testing"
	"time"

	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

func TestAnErrorBecomesAStatusOrAGoodbyeWithTheSameText(t *testing.T) {
	elsewhere := &cluster.ElsewhereError{Node: directory.Node{ID: "other"}}
	for _, c := range []struct {
		err    error
		status int
		want   protocol.Goodbye
	}{
		{fmt.Errorf("joining: %w", matchmaker.ErrNoSuchRoom), 404, protocol.Goodbye{Reason: protocol.ReasonNoSuchRoom, Text: "There is no room with that code. It may have closed."}},
		{admission.ErrTooManyRooms, 429, protocol.Goodbye{Reason: protocol.ReasonTooMany, Text: "Your network already has 250 rooms open. Join one of them, or wait for one to close."}},
		{&room.FullError{Seats: 4}, 403, protocol.Goodbye{Reason: protocol.ReasonFull, Text: "This room is full: all 4 seats are taken. You can watch."}},
		{errors.Join(elsewhere, cluster.ErrCannotLook), 403, protocol.Goodbye{Reason: protocol.ReasonElsewhere, Text: "Another server has this room.", Node: "other"}},
		{&cluster.SilentLoopError{Cause: loop.ErrBusy}, 503, protocol.Goodbye{Reason: protocol.ReasonUnavailable, Text: "The game's loop does not answer: The server is too busy just now. Try again soon."}},
		{&cluster.SilentLoopError{Cause: context.DeadlineExceeded}, 503, protocol.Goodbye{Reason: protocol.ReasonUnavailable, Text: "The game's loop does not answer: context deadline exceeded"}},
		{&moderation.BannedError{Left: time.Second}, 403, protocol.Goodbye{Reason: protocol.ReasonBanned, Text: "You are banned from this server for 1 minute.", Everywhere: true}},
		{&moderation.BannedError{Left: 49 * time.Hour, Reason: "{time}"}, 403, protocol.Goodbye{Reason: protocol.ReasonBanned, Text: "You are banned from this server for 3 days. The reason given: {time}", Everywhere: true}},
	} {
		status, got := refusal.Of(c.err).Status, refusal.Goodbye(c.err)
		message, _ := text.FromParts(got.Parts)
		c.want.Parts = got.Parts
		if status != c.status || !reflect.DeepEqual(*got, c.want) || message.String() != got.Text {
			t.Errorf("%v became %d and %+v", c.err, status, got)
		}
	}
}

func TestAFailureOfTheServersIsNotShownToTheSender(t *testing.T) {
	failure := errors.New("open /data/secret: permission denied")
	if refused, goodbye := refusal.Of(failure), refusal.Goodbye(failure); refused != nil || goodbye.Text != "The server could not let you in. Try again." {
		t.Errorf("got %v and %+v", refused, goodbye)
	}
}
