package room_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/service/script"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

// A scriptFolder is a real script library over a temporary folder. It runs scripts inline, on a stopped clock.
type scriptFolder struct {
	*script.Library
	t   *testing.T
	dir string
}

func newScriptFolder(t *testing.T, source string) *scriptFolder {
	b := &scriptFolder{t: t, dir: t.TempDir()}
	var err error
	if b.Library, err = script.Open(script.Config{Dir: b.dir, Inline: true, Now: func() time.Time { return time.Time{} }}); err != nil {
		t.Fatal(err)
	}
	b.write("mine.lua", source)
	return b
}

func (b *scriptFolder) write(file, source string) {
	if err := os.WriteFile(filepath.Join(b.dir, file), []byte(source), 0o644); err != nil {
		b.t.Fatal(err)
	}
	b.Scan()
	b.Scan()
}

func (b *scriptFolder) site() room.Site { return site(func(o *room.Options) { o.Rulebook = b }) }

func (g *guest) ticked() (ids []string) {
	for _, rule := range roomtest.Last[*protocol.HouseRules](g.Conn).Rules {
		if rule.On {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

func (g *guest) panels() []protocol.Panel { return roomtest.Last[*protocol.Board](g.Conn).Panels }

func (g *guest) hasHeard(kind protocol.ChatKind, want ...string) {
	g.rig.t.Helper()
	if got := g.heard(kind); !slices.Equal(got, want) {
		g.rig.t.Fatalf("%s heard %q, want %q", g.hello.Name, got, want)
	}
}

func TestTheHostTicksRulesAndEverybodySeesThem(t *testing.T) {
	b := newScriptFolder(t, `rule{name = "A rule"}`)
	r := lobbyAt(t, b.site())
	host, other := r.join("Ann"), r.join("Bo")
	host.types("/set rules Hot-Potato, mine.lua mine")
	other.isRefused("/set rules none", "only the host")
	host.isRefused("/set rules hot-tomato", "the nearest is hot-potato")
	host.isRefused("/set rules a b c d e", "4 house rules at most")
	if got := other.ticked(); !slices.Equal(got, []string{"mine", "hot-potato"}) {
		t.Fatalf("ticked: %q", got)
	}
	b.write("new.lua", "-- nothing yet")
	r.tick()
	if len(roomtest.Last[*protocol.HouseRules](other.Conn).Rules) != 6 {
		t.Error("a new file did not reach the lobby")
	}
	host.types("/set rules none")
	if len(other.ticked()) != 0 {
		t.Error("the rules are still ticked")
	}
}

func TestAScriptChangesTheRoundAndSpeaksToItsAudiences(t *testing.T) {
	r := lobbyAt(t, newScriptFolder(t, `
		command("gift", "takes an amount", function(player, text)
			game.add_score(player, tonumber(text))
			game.say("own", player) game.say("team", {team = player.team}) game.shout("others", {except = player})
			game.show("for all") game.show("for " .. player.name, player) game.sign("s", {player = player, label = "Here"})
		end)`).site(), "rules=mine", "mode=teams")
	ann, bo, cy := r.join("Ann"), r.join("Bo"), r.join("Cy")
	ann.isRefused("/gift 7", "no such command")
	ann.types("/start")
	r.tick()
	ann.types("/GIFT 7", "/help")
	ann.hasHeard(protocol.ChatRule, "own", "team")
	cy.hasHeard(protocol.ChatRule, "team")
	bo.hasHeard(protocol.ChatRule)
	bo.hasHeard(protocol.ChatShout, "others")
	ann.hasHeard(protocol.ChatShout)
	if ann.details().Score != 7 || !slices.Contains(ann.heard(protocol.ChatNotice), "/gift: takes an amount") {
		t.Errorf("the score is %d, and help said %q", ann.details().Score, ann.heard(protocol.ChatNotice))
	}
	late := r.watcher("Di")
	if own, other := ann.panels()[0], late.panels()[0]; own.Own != "for Ann" || other.Own != "" || other.Status != "for all" || other.Signs[0].Lantern != ann.id() {
		t.Errorf("the panels are %+v and %+v", own, other)
	}
	if got := roomtest.Last[*protocol.Board](late.Conn).Commands; !slices.Equal(got, []string{"gift"}) {
		t.Errorf("the board offers the commands %q", got)
	}
	ann.types("/mute Bo")
	bo.isRefused("/gift 1", "muted")
	ann.types("/end", "/end")
	if len(ann.panels()) != 0 {
		t.Errorf("the lobby shows %+v", ann.panels())
	}
}

func TestAFailingScriptIsSwitchedOffInItsRoomAndTheHostIsTold(t *testing.T) {
	b := newScriptFolder(t, "command('boom', '', function()\nerror('bang') end)")
	r, next := lobbyAt(t, b.site(), "rules=mine,hot-potato"), lobbyAt(t, b.site(), "rules=mine")
	host, other, neighbour := r.join("Ann"), r.join("Bo"), next.join("Cy")
	host.types("/start", "/who")
	neighbour.types("/start", "/who")
	other.types("/boom")
	r.seconds(4)
	next.seconds(4)
	if told := strings.Join(host.heard(protocol.ChatError), ""); !strings.Contains(told, "mine.lua:2: bang") {
		t.Errorf("the host was told %q", told)
	}
	other.hasHeard(protocol.ChatError)
	if !slices.Equal(other.ticked(), []string{"hot-potato"}) || len(other.panels()) != 1 || other.frame().Phase != protocol.PhasePlay {
		t.Errorf("ticked %q, showing %+v", other.ticked(), other.panels())
	}
	if len(neighbour.panels()) != 1 {
		t.Error("it was switched off in another room")
	}
}

func TestALevelGainedIsToldToScripts(t *testing.T) {
	r := lobbyAt(t, newScriptFolder(t, `on("player.level", function(p, level) game.say(p.name .. " " .. level .. " " .. p.level) end)`).site(), "rules=mine")
	ann := r.join("Ann")
	ann.types("/start", "/end")
	xp := room.LevelOf(0).Cost
	r.TakeReceipt(room.Receipt{State: protocol.SaveDone, ProfileXP: xp})
	r.seconds(1)
	ann.hasHeard(protocol.ChatRule, "Ann 2 2")
}

func TestScriptsComeBackWithTheirRoom(t *testing.T) {
	r := lobbyAt(t, newScriptFolder(t, `
		on("round.start", function() global = 1 store.set("n", 40) timer.after("bell", 3) end)
		on("timer", function(name) game.say(name .. " " .. tostring(global)) game.add_score(game.players()[1], store.get("n")) end)`).site(), "rules=mine")
	ann := r.join("Ann")
	ann.types("/start")
	r.seconds(4)
	var saved room.Saved
	if data, err := json.Marshal(r.Save()); err != nil || json.Unmarshal(data, &saved) != nil {
		t.Fatal("the room does not go through JSON", err)
	}
	r.Room = room.Restore(newScriptFolder(t, "-- edited while the server was down").site(), &saved)
	ann = ann.resume()
	r.seconds(6)
	ann.hasHeard(protocol.ChatRule, "bell nil")
	if ann.details().Score < 40 || !slices.Equal(ann.ticked(), []string{"mine"}) {
		t.Errorf("the score is %d, with %q ticked", ann.details().Score, ann.ticked())
	}
}

// The rig's clients decode strictly, so anything outside the wire's ranges fails this.
func TestFourScriptsAtTheirLimitsKeepToTheWire(t *testing.T) {
	const wild = `
		local long = ("\240\157\133\160"):rep(5000)
		rule{name = long, description = long}
		on("tick", function()
			local players = game.players()
			local p = players[math.random(#players)]
			if math.random(20) == 1 then
				game.define_moth{name = "Flutter", health = math.random(20), ring = 6, rolls = 10, loot = {{sparks = 100}}}
				game.set_modifier("density", 300) game.set_modifier("speed", 150)
				game.add_sparks(p, 1e9) game.spill(p, 1e9)
			end
			game.spawn_moth(math.random(-99, 99), 1e4, "Flutter", p)
			game.show(long) game.say(long, p)
			game.sign("s" .. math.random(8), {x = math.random(-999, 999), y = 1e4, radius = 16, label = long})
		end)`
	b := newScriptFolder(t, wild)
	for _, id := range []string{"a", "b", "c"} {
		b.write(id+".lua", wild)
	}
	r := lobbyAt(t, b.site(), "rules=mine,a,b,c", "seats=32", "bots=32", "roundSeconds=30")
	ann := r.join("Ann")
	ann.types("/start")
	r.seconds(8)
	ann.types("/end")
	ann.hasHeard(protocol.ChatError)
	if len(ann.panels()) != protocol.MaxRules {
		t.Errorf("%d rules lasted", len(ann.panels()))
	}
}

func TestScriptsLimitsAreWithinTheWires(t *testing.T) {
	if scriptapi.MaxOffered > protocol.MaxOffered || scriptapi.MaxSigns > protocol.MaxSigns || 3*scriptapi.MaxTextBytes > protocol.MaxTextBytes ||
		scriptapi.MaxSignRadius*1024 > protocol.MaxSignRadius {
		t.Error("package house allows what the protocol does not")
	}
}
