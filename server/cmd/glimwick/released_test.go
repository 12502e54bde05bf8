package main

// These tests run today's server on what the first release stored, through its commands, routes and socket only.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/released"
	"glimwick/shared/protocol"
)

// An upgrade is a server that has been started on the release's settings file and data.
type upgrade struct {
	released.Manifest
	url string
	// movedMs is how much later each stored time is than in the fixtures.
	movedMs int64
}

func TestTheReleasesDataOpensWhole(t *testing.T) {
	t.Parallel()
	dir, movedMs := released.Install(t)
	_, url, _ := serve(t, "--config", filepath.Join(dir, released.SettingsFile))
	upgrade{released.Read(t), url, movedMs}.checkAll(t)
}

// checkAll goes in order, as the later checks play rounds, which change what the earlier ones read.
func (u upgrade) checkAll(t *testing.T) {
	t.Run("routes answer as they did", u.checkAnswers)
	t.Run("replays are served", u.checkReplays)
	t.Run("the settings file applies", u.checkSettings)
	t.Run("bans and the recovery code hold", u.checkAccess)
	t.Run("the dormant lobby reopens", u.checkDormant)
	t.Run("the round goes on", u.checkMidRound)
}

func (u upgrade) request(t *testing.T, who, method, path, body string) []byte {
	t.Helper()
	answer, err := u.People[who].Request(t.Context(), method, u.url, path, body)
	must.Succeed(t, err)
	return answer
}

func (u upgrade) join(t *testing.T, who released.Person, hello protocol.Hello) *released.Visit {
	t.Helper()
	v, err := who.Join(t.Context(), u.url, hello)
	must.Succeed(t, err)
	t.Cleanup(func() { v.Close() })
	return v
}

func (u upgrade) refused(t *testing.T, who released.Person, hello protocol.Hello, want protocol.Reason) {
	t.Helper()
	v, err := who.Join(t.Context(), u.url, hello)
	if err == nil {
		v.Close()
	}
	if goodbye, _ := errors.AsType[*client.GoodbyeError](err); goodbye == nil || goodbye.Reason != want {
		t.Errorf("%s got %v, want a goodbye with reason %d", who.Name, err, want)
	}
}

func decoded(t *testing.T, data []byte) []protocol.Message {
	t.Helper()
	messages, err := (&protocol.Reader{Strict: true}).ReadServer(data, nil)
	must.Succeed(t, err)
	return messages
}

func (u upgrade) checkAnswers(t *testing.T) {
	for file, path := range released.Answers {
		var then, now any
		must.Succeed(t, errors.Join(json.Unmarshal(released.File(t, file), &then), json.Unmarshal(u.request(t, "Ada", "GET", path, ""), &now)))
		u.compareJSON(t, path, then, now)
	}
}

// compareJSON allows today's objects more fields than the release's, and nothing else to differ.
func (u upgrade) compareJSON(t *testing.T, path string, then, now any) {
	t.Helper()
	switch then := then.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for name, field := range then {
			if when, isNumber := field.(float64); isNumber && when != 0 && (name == "at" || strings.HasSuffix(name, "At")) {
				field = when + float64(u.movedMs)
			}
			u.compareJSON(t, path+"."+name, field, object[name])
		}
	case []any:
		list, _ := now.([]any)
		if len(list) != len(then) {
			t.Errorf("%s has %d items, and had %d", path, len(list), len(then))
			return
		}
		for i := range then {
			u.compareJSON(t, fmt.Sprintf("%s[%d]", path, i), then[i], list[i])
		}
	default:
		if now != then {
			t.Errorf("%s is %v, and was %v", path, now, then)
		}
	}
}

func (u upgrade) checkReplays(t *testing.T) {
	for name, round := range u.Rounds {
		if !bytes.Equal(u.request(t, "Bo", "GET", "api/replays/"+round.Replay+"/file", ""), released.ReplayFile(t, round.Replay)) {
			t.Errorf("the file of %s has changed", name)
		}
		playback := decoded(t, u.request(t, "Bo", "GET", "api/replays/"+round.Replay, ""))
		if got, want := playback[len(playback)-1], decoded(t, round.Results)[0]; !reflect.DeepEqual(got, want) {
			t.Errorf("%s plays to %+v, and ended in %+v", name, got, want)
		}
	}
}

// The base path, the token, the trusted proxy and the scripts' folder are what the other checks rely on.
func (u upgrade) checkSettings(t *testing.T) {
	u.refused(t, released.Person{Name: "slug"}, protocol.Hello{}, protocol.ReasonBadName)
	roster := released.Last[*protocol.Roster](u.join(t, released.Person{Name: "Gil"}, protocol.Hello{}).Messages)
	if s := roster.Settings; s.RoundSeconds != 30 || s.Bots != 4 || !strings.HasSuffix(u.url, "/play/") {
		t.Errorf("Play at %s opened a room with %+v", u.url, s)
	}
	if page := u.request(t, "Ada", "GET", "api/admin/scripts", ""); !bytes.Contains(page, []byte(`"Clock"`)) {
		t.Errorf("the operator's script is not among %s", page)
	}
}

func (u upgrade) checkAccess(t *testing.T) {
	u.refused(t, u.People["Flo"], protocol.Hello{}, protocol.ReasonBanned)
	u.refused(t, released.Person{Name: "Hal", Address: "198.51.100.7"}, protocol.Hello{}, protocol.ReasonBanned)

	var then, now struct {
		ID string
		XP int
	}
	recovered, err := released.Person{}.Request(t.Context(), "POST", u.url, "api/profile/recover", fmt.Sprintf(`{"code": %q}`, u.RecoveryCode))
	must.Succeed(t, errors.Join(err, json.Unmarshal(recovered, &now), json.Unmarshal(released.File(t, "answers/export.json"), &then)))
	if now != then || now.XP == 0 {
		t.Errorf("the code recovered %+v, want %+v", now, then)
	}
}

// roomState lists, a line each, what messages show of all that a room stores. It names
// each field, so that one which a later release adds makes no difference.
func roomState(messages []protocol.Message) (lines []string) {
	add := func(values ...any) { lines = append(lines, fmt.Sprintln(values...)) }
	roster, frame := released.Last[*protocol.Roster](messages), released.Last[*protocol.Frame](messages)
	add("room", roster.Hosted, roster.Host, roster.Locked, settingsOf(roster))
	for _, m := range roster.Members {
		if !m.Bot || frame.Phase != protocol.PhaseLobby { // a reopened lobby draws new bots
			add("member", m.ID, m.Name, m.Bot, m.Seated, m.Connected, m.Muted, m.Slot, m.Team, m.Wins, m.Total, m.Level, m.Look)
		}
	}
	for _, rule := range released.Last[*protocol.HouseRules](messages).Rules {
		if rule.On {
			add("rule", rule.ID)
		}
	}
	if frame.Phase == protocol.PhaseLobby {
		return lines
	}
	arena := released.Last[*protocol.Arena](messages)
	add("round", arena.Round, frame.Phase, frame.Elapsed, frame.Left, arena.Grid.Width, arena.Grid.Height, arena.Grid.Cells)
	for _, l := range frame.Lanterns {
		add("lantern", l.ID, l.X, l.Y, l.Flame, l.Carried)
	}
	for _, m := range frame.Moths {
		add("moth", m.ID, m.X, m.Y)
	}
	for _, s := range released.Last[*protocol.Snapshot](messages).Sparks {
		add("spark", s.ID, s.X, s.Y, s.Value, s.Charm)
	}
	for _, s := range released.Last[*protocol.Sync](messages).Scores {
		add("score", s.ID, s.Score, s.XP)
	}
	for _, p := range released.Last[*protocol.Board](messages).Panels {
		add("panel", p.Name, p.Status, p.Own, len(p.Signs))
	}
	return lines
}

func settingsOf(roster *protocol.Roster) string {
	s := roster.Settings
	return fmt.Sprintln(s.Title, s.Public, s.Password, s.Seats, s.Mode, s.Teams, s.Layout, s.RoundSeconds, s.Bots, s.BotSkill,
		s.Speed, s.Damage, s.Knockback, s.Density, s.Moths, s.Weather, s.Chat)
}

func sameRoom(t *testing.T, shown []byte, v *released.Visit) {
	t.Helper()
	must.Succeed(t, v.ReadScores())
	if then, now := roomState(decoded(t, shown)), roomState(v.Messages); !slices.Equal(then, now) {
		t.Errorf("the room is\n%s\nand the release showed\n%s", now, then)
	}
}

func memberOf(v *released.Visit) protocol.Member {
	you, members := released.Last[*protocol.Welcome](v.Messages).You, released.Last[*protocol.Roster](v.Messages).Members
	return members[slices.IndexFunc(members, func(m protocol.Member) bool { return m.ID == you })]
}

func stillMuted(t *testing.T, v *released.Visit, others ...*released.Visit) {
	t.Helper()
	const line = "can anybody hear me"
	must.Succeed(t, v.Say(line))
	var answer *protocol.Chat
	must.Succeed(t, released.ReadUntil(func() bool {
		for _, c := range released.All[*protocol.Chat](v.Messages) {
			if c.Kind == protocol.ChatError || c.Text == line {
				answer = c
			}
		}
		return answer != nil
	}, append(others, v)...))
	if answer.Kind != protocol.ChatError || !memberOf(v).Muted {
		t.Errorf("the mute is gone: %+v got %+v", memberOf(v), answer)
	}
}

func (u upgrade) checkDormant(t *testing.T) {
	hello := protocol.Hello{Code: u.Dormant.Code, Password: u.Dormant.Password}
	ada := u.join(t, u.People["Ada"], hello)
	sameRoom(t, u.Dormant.Shown, ada)

	u.refused(t, u.People["Bo"], protocol.Hello{Code: hello.Code, Password: "wrong"}, protocol.ReasonPassword)
	eve := u.People["Eve"]
	u.refused(t, released.Person{Name: "Same browser", Device: eve.Device}, hello, protocol.ReasonBanned)
	u.refused(t, released.Person{Name: "Same address", Address: eve.Address}, hello, protocol.ReasonBanned)

	bo, cy := u.join(t, u.People["Bo"], hello), u.join(t, u.People["Cy"], hello)
	stillMuted(t, cy, ada, bo)
	tally := map[string][2]int{}
	for _, v := range []*released.Visit{ada, bo, cy} {
		tally[memberOf(v).Name] = [2]int{memberOf(v).Wins, memberOf(v).Total}
	}
	want := map[string][2]int{}
	for _, s := range decoded(t, u.Rounds["teams"].Results)[0].(*protocol.Results).Standings {
		switch {
		case s.Bot:
		case s.Place == 1:
			want[s.Name] = [2]int{1, s.Score}
		default:
			want[s.Name] = [2]int{0, s.Score}
		}
	}
	if !maps.Equal(tally, want) {
		t.Errorf("the wins and totals are %v, want %v", tally, want)
	}
}

func (u upgrade) checkMidRound(t *testing.T) {
	room := u.MidRound
	u.refused(t, u.People["Eve"], protocol.Hello{Code: room.Code}, protocol.ReasonBanned)
	u.refused(t, released.Person{Name: "Gil"}, protocol.Hello{Code: room.Code}, protocol.ReasonLocked)
	var visits []*released.Visit
	for _, name := range []string{"Ada", "Bo", "Cy", "Dee"} {
		v := u.join(t, u.People[name], protocol.Hello{Code: room.Code, Token: room.Tokens[name]})
		if m := memberOf(v); m.Name != name || m.Seated == (name == "Dee") {
			t.Errorf("%s resumed as %+v", name, m)
		}
		if name == "Ada" {
			sameRoom(t, room.Shown, v)
		}
		visits = append(visits, v)
	}
	ada := visits[0]
	before := memberOf(ada)
	stillMuted(t, visits[2], ada, visits[1], visits[3])

	results := u.playToResults(t, visits...)
	// The script's store counts rounds, and its timer the seconds, of which 27 had passed.
	must.Succeed(t, released.ReadUntil(func() bool {
		return slices.ContainsFunc(released.All[*protocol.Chat](ada.Messages), func(c *protocol.Chat) bool { return c.Text == "Round 2 of this room." })
	}, visits...))
	if !slices.ContainsFunc(released.All[*protocol.Board](ada.Messages), func(b *protocol.Board) bool {
		return len(b.Panels) == 2 && slices.Contains([]string{"second 28", "second 29", "second 30"}, b.Panels[0].Status)
	}) {
		t.Errorf("the clock did not go on: %+v", released.Last[*protocol.Board](ada.Messages))
	}
	if after := memberOf(ada); results.Round != 2 || len(results.Standings) != 4 || after.Total != before.Total+standingOf(results, "Ada").Score {
		t.Errorf("Ada went from %+v to %+v, with %+v", before, after, results)
	}
}

func standingOf(results *protocol.Results, name string) protocol.Standing {
	return results.Standings[slices.IndexFunc(results.Standings, func(s protocol.Standing) bool { return s.Name == name })]
}

// playToResults lets a restored round end. Ada's visit comes first. Her profile must then have the
// round once, and its replay must run from before the upgrade to the results.
func (u upgrade) playToResults(t *testing.T, visits ...*released.Visit) *protocol.Results {
	t.Helper()
	ada := visits[0]
	var results *protocol.Results
	round := released.Last[*protocol.Arena](ada.Messages).Round
	must.Succeed(t, released.ReadUntil(func() bool {
		saved := released.Last[*protocol.Saved](ada.Messages)
		results = released.Last[*protocol.Results](ada.Messages)
		return saved != nil && saved.Round == round && saved.State == protocol.SaveDone
	}, visits...))

	type entry struct {
		Round     string
		Finished  bool
		Score, XP int
	}
	var profile struct{ History []entry }
	must.Succeed(t, json.Unmarshal(u.request(t, "Ada", "GET", "api/profile", ""), &profile))
	standing := standingOf(results, "Ada")
	entries := slices.DeleteFunc(profile.History, func(e entry) bool { return e.Round != results.Replay })
	if want := (entry{results.Replay, true, standing.Score, standing.XP}); !slices.Equal(entries, []entry{want}) {
		t.Errorf("her history has %+v, want %+v", entries, want)
	}

	// Replays are written beside the loop, and nothing announces the last write.
	var playback []protocol.Message
	for released.Last[*protocol.Results](playback) == nil {
		next := released.Last[*protocol.Frame](ada.Messages).Step + 30
		must.Succeed(t, released.ReadUntil(func() bool { return released.Last[*protocol.Frame](ada.Messages).Step >= next }, visits...))
		playback = decoded(t, u.request(t, "Ada", "GET", "api/replays/"+results.Replay, ""))
	}
	elapsed := 0
	for _, f := range released.All[*protocol.Frame](playback) {
		if f.Elapsed < elapsed || f.Elapsed > elapsed+12 {
			t.Errorf("the replay jumps from step %d to %d", elapsed, f.Elapsed)
		}
		elapsed = f.Elapsed
	}
	if got := released.Last[*protocol.Results](playback); elapsed != 30*60 || !reflect.DeepEqual(got, results) {
		t.Errorf("the replay ends at step %d with %+v, want %+v", elapsed, got, results)
	}
	return results
}
