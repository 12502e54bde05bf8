package admin

import (
	"testing"
	"time"
)

func TestANodeThatMissedASignOutLearnsOfItAndDoesNotUndoIt(t *testing.T) {
	now := time.Unix(1e9, 0)
	live, ended := session{Expires: now.Add(time.Hour)}, session{Expires: now.Add(time.Hour), Ended: true}
	present, absent := newSessions(), newSessions()
	absent.merge([]keyedSession{{"old", live}, {"expired", session{Expires: now}}})
	present.merge([]keyedSession{{"old", live}, {"old", ended}, {"new", live}})

	present.merge(absent.unexpired(now))
	absent.merge(present.unexpired(now))
	for _, node := range []*sessions{present, absent} {
		old, _ := node.Peek("old")
		if fresh, _ := node.Peek("new"); old != ended || fresh != live || present.Contains("expired") {
			t.Errorf("the sessions are %v", node.unexpired(now))
		}
	}
}
