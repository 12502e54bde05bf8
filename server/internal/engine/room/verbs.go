package room

import (
	"errors"
	"fmt"
	"strings"
)

// A verb is a command. A button and the chat box reach the same one.
type verb struct {
	name, usage string
	// forHost refuses it to everybody else. onPerson needs another person as its target.
	forHost, onPerson bool
	// reshuffles marks one that sends the whole room a new roster, so that each person has only so many.
	reshuffles bool
	// run returns an error to be shown to the caller alone.
	run func(*Room, call) error
}

var verbs []verb

// The table is filled here because help reads it, which Go would call an initialisation cycle.
func init() {
	verbs = []verb{
		{name: "help", run: (*Room).help},
		{name: "who", run: (*Room).who},
		{name: "say", usage: "TEXT", run: (*Room).chatRoom},
		{name: "me", usage: "TEXT", run: (*Room).chatAction},
		{name: "team", usage: "TEXT", run: (*Room).chatTeam},
		{name: "w", usage: "NAME TEXT", onPerson: true, run: (*Room).whisper},
		{name: "emote", usage: "0-7", run: (*Room).emote},
		{name: "ready", reshuffles: true, run: (*Room).setReady},
		{name: "pick", usage: "TEAM", reshuffles: true, run: (*Room).pick},
		{name: "sit", reshuffles: true, run: (*Room).sit},
		{name: "watch", reshuffles: true, run: (*Room).watch},
		{name: "leave", run: (*Room).leave},
		{name: "report", usage: "NAME REASON", onPerson: true, run: (*Room).report},
		{name: "votekick", usage: "NAME", onPerson: true, run: (*Room).voteKick},

		{name: "start", forHost: true, run: (*Room).start},
		{name: "end", forHost: true, run: (*Room).end},
		{name: "pause", forHost: true, run: (*Room).pause},
		{name: "resume", forHost: true, run: (*Room).resume},
		{name: "lock", forHost: true, run: (*Room).lock},
		{name: "unlock", forHost: true, run: (*Room).unlock},
		{name: "shuffle", forHost: true, run: (*Room).shuffle},
		{name: "balance", forHost: true, run: (*Room).balance},
		{name: "set", usage: "SETTING VALUE", forHost: true, run: (*Room).set},
		{name: "weather", usage: "NAME", forHost: true, run: (*Room).weather},
		{name: "kick", usage: "NAME", forHost: true, onPerson: true, run: (*Room).kick},
		{name: "ban", usage: "NAME", forHost: true, onPerson: true, run: (*Room).banTarget},
		{name: "mute", usage: "NAME", forHost: true, onPerson: true, run: (*Room).mute},
		{name: "unmute", usage: "NAME", forHost: true, onPerson: true, run: (*Room).unmute},
		{name: "host", usage: "NAME", forHost: true, onPerson: true, run: (*Room).handOver},
	}
}

// Refusals that several verbs share.
var (
	errNotSeated  = errors.New("that needs a seat")
	errNoRound    = errors.New("no round is on")
	errNoTeams    = errors.New("there are no teams in free for all")
	errListedWord = errors.New("has a word that this server does not allow")
)

func (r *Room) help(c call) error {
	list := func(forHost bool) string {
		var usages []string
		for _, v := range verbs {
			if v.forHost == forHost {
				usages = append(usages, strings.TrimSpace("/"+v.name+" "+v.usage))
			}
		}
		return strings.Join(usages, ", ")
	}
	r.notify(only(c.from), "Commands: %s", list(false))
	r.helpWithScripts(c.from)
	if c.from == r.hosting.host {
		r.notify(only(c.from), "For the host: %s", list(true))
	}
	return nil
}

func (r *Room) who(c call) error {
	const lineBytes = 1000
	var line []string
	for i, m := range r.members {
		line = append(line, fmt.Sprintf("#%d %s%s", m.id, isolate(m.name), r.role(m)))
		if text := strings.Join(line, ", "); len(text) > lineBytes || i == len(r.members)-1 {
			r.notify(only(c.from), "%s", text)
			line = nil
		}
	}
	return nil
}

func (r *Room) role(m *member) string {
	switch {
	case m.bot:
		return " (bot)"
	case m == r.hosting.host:
		return " (host)"
	case m.link == nil:
		return " (away)"
	case !m.seated:
		return " (watching)"
	}
	return ""
}
