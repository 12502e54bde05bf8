package room

// This file decides what a person is called: the name that they chose, one that the server gave, or the host's.
// Only player.name is ever shown. The chosen name reaches nobody but the host until it may be that name.

import (
	"slices"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// maxAliases is how many a person keeps, beyond those that their players have now.
const maxAliases = 4

// An Alias is what a person is called when they choose one name. It is the person's, so leaving does not escape it.
type Alias struct {
	// Chosen is the fingerprint of the name that was typed.
	Chosen string `json:"Chosen"`
	// Shown is the server's or the host's name for them.
	Shown string `json:"Shown"`
	// Approved is true if the host has accepted the chosen name, and Imposed if the host has put Shown in its place.
	Approved bool `json:"Approved,omitempty"`
	Imposed  bool `json:"Imposed,omitempty"`
}

// The server's names are one word of each list. None is longer than protocol.MaxNameLength.
var (
	nameQualities = []string{"Bold", "Bright", "Calm", "Clever", "Eager", "Gentle", "Happy", "Jolly", "Keen", "Kind", "Lively", "Lucky", "Merry", "Nimble", "Sunny", "Swift"}
	nameAnimals   = []string{"Badger", "Beetle", "Cricket", "Deer", "Finch", "Fox", "Gecko", "Hare", "Heron", "Lark", "Newt", "Otter", "Owl", "Panda", "Robin", "Wren"}
)

type naming struct {
	site     *Site
	settings *options.Settings
	roster   *roster
	hosting  *hosting
	rounds   *rounds
	random   *game.Random
}

// ruleFor is the room's rule, with two exceptions. The host chooses freely, and somebody whom the host has renamed never does again.
func (n *naming) ruleFor(who *person) protocol.Naming {
	switch {
	case who.operator || n.hosting.belongsTo(who.key):
		return protocol.NamingChosen
	case who.renamed && n.settings.Names == protocol.NamingChosen:
		return protocol.NamingApproved
	}
	return n.settings.Names
}

// aliasOf returns the alias for a player's chosen name, or nil.
func aliasOf(p *player) *Alias {
	chosen := Fingerprint(p.chosenName)
	if i := slices.IndexFunc(p.person.aliases, func(a Alias) bool { return a.Chosen == chosen }); i >= 0 {
		return &p.person.aliases[i]
	}
	return nil
}

// awaitsApproval reports whether the host is to be asked about a player's chosen name.
func (n *naming) awaitsApproval(p *player) bool {
	if isBot(p) || n.ruleFor(p.person) != protocol.NamingApproved || p.name == p.chosenName {
		return false
	}
	a := aliasOf(p)
	return a != nil && !a.Approved && !a.Imposed
}

// apply gives a player the name that the rules allow. It must follow any change to the chosen name, before anything is said of them.
func (n *naming) apply(p *player) {
	switch a, rule := aliasOf(p), n.ruleFor(p.person); {
	case a != nil && a.Imposed:
		n.roster.show(p, a.Shown)
	case rule == protocol.NamingChosen, rule == protocol.NamingApproved && a != nil && a.Approved:
		n.roster.show(p, p.chosenName)
	default:
		n.roster.show(p, n.ensureAlias(p).Shown)
	}
}

// ensureAlias returns a player's alias, which may be new. Somebody who has only typed another name goes on under the one that they had.
func (n *naming) ensureAlias(p *player) *Alias {
	if a := aliasOf(p); a != nil {
		return a
	}
	who, fresh := p.person, Alias{Chosen: Fingerprint(p.chosenName)}
	players := n.roster.all(ownedBy(who).and(allBut(p)))
	var kept []Alias
	for _, a := range slices.Backward(who.aliases) {
		inUse := slices.ContainsFunc(players, func(other *player) bool { return Fingerprint(other.chosenName) == a.Chosen })
		if fresh.Shown == "" && !slices.ContainsFunc(players, func(other *player) bool { return other.name == a.Shown }) && !inUse {
			fresh.Shown = a.Shown
		}
		if inUse || len(kept) < maxAliases-1 {
			kept = append(kept, a)
		}
	}
	if fresh.Shown == "" {
		fresh.Shown = n.draw()
	}
	slices.Reverse(kept)
	who.aliases = append(kept, fresh) //nolint:gocritic // kept takes the place of the old list
	return &who.aliases[len(kept)]
}

// draw returns a name that nobody here has, and that the operator's list allows.
func (n *naming) draw() string {
	count := len(nameQualities) * len(nameAnimals)
	first := int(n.random.Next() % uint64(count))
	for i := range count {
		at := (first + i) % count
		name := nameQualities[at/len(nameAnimals)] + " " + nameAnimals[at%len(nameAnimals)]
		if n.site.Options.Words.Allows(name) && !n.roster.nameTaken(text.KeyOf(name)) {
			return name
		}
	}
	return "Lantern"
}

// explain tells somebody who has just been given a name why it is not the one that they typed.
func (n *naming) explain(p *player) {
	var news text.Message
	switch a := aliasOf(p); {
	case n.awaitsApproval(p):
		news = text.Msg("You are {name} until the host approves your own name.", "name", p.name)
	case a != nil && (a.Imposed || n.ruleFor(p.person) == protocol.NamingGiven):
		news = text.Msg("In this room you are called {name}.", "name", p.name)
	default:
		return
	}
	line := news.Chat(protocol.ChatNotice)
	line.Urgent = true
	n.roster.say(only(p), line)
}

// reconsider applies the rules again to people who are here, and takes their old names off what is on show.
// The others are not told, since that would repeat the name that had to go.
func (n *naming) reconsider(players ...*player) {
	for _, p := range players {
		old := p.name
		n.apply(p)
		if p.name == old {
			continue
		}
		n.explain(p)
		if n.settings.NamedAfter == old {
			n.settings.Title = ""
			n.settings.NameAfter(p.name)
		}
		n.rounds.renameInResults(p)
		n.rounds.cups.rename(p)
	}
	n.rounds.checkpoints.urgent = true
}

func (rs *rounds) renameInResults(p *player) {
	shown := rs.match.Results()
	if shown == nil {
		return
	}
	if i := slices.IndexFunc(shown.Standings, func(s protocol.Standing) bool { return s.ID == p.id }); i >= 0 {
		results := *shown // a checkpoint may share it
		results.Standings = slices.Clone(shown.Standings)
		results.Standings[i].Name = p.name
		rs.match.ShowResults(&results)
	}
}

func (c *cups) rename(p *player) {
	if c.Cup == nil {
		return
	}
	if i := slices.IndexFunc(c.Table, func(e CupEntry) bool { return e.Key == cupKey(p) }); i >= 0 {
		c.Table[i].Name = p.name
		c.publish()
	}
}

// savedAliases returns a copy of what is worth keeping. Of somebody who has gone, that is only what the host has decided.
func (p *person) savedAliases() []Alias {
	aliases := slices.Clone(p.aliases)
	if p.players == 0 {
		aliases = slices.DeleteFunc(aliases, func(a Alias) bool { return !a.Approved && !a.Imposed })
		aliases = aliases[max(len(aliases)-maxAliases, 0):]
	}
	return aliases
}
