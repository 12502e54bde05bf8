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

func TestOnlyTheExpiryOfASessionThatWatchedEndsTheWatchingAndOnlyOnce(t *testing.T) {
	table, start := newSessions(), time.Unix(1e9, 0)
	idle, watching := session{Expires: start}, session{Expires: start.Add(time.Hour), Watched: true}
	table.merge([]keyedSession{{"idle", idle}, {"watching", watching}, {"watching", session{Expires: watching.Expires}}})
	if table.endWatchers(start) || !table.endWatchers(watching.Expires) || table.endWatchers(watching.Expires) {
		t.Errorf("the sessions are %+v", table.Values())
	}
}
