package room

// This file has the host's commands about names.

import (
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

func rename(c call) error {
	name, err := c.room.Options.Words.Vet(c.text, protocol.MaxNameLength, protocol.MaxTextBytes)
	if err != nil {
		return &text.Refusal{Message: text.Name.Explain(err)}
	}
	key := text.KeyOf(name)
	if twin := c.room.roster.find(allBut(c.target).and(func(p *player) bool { return p.nameKey.Like(key) })); twin != nil {
		return text.Refuse("Somebody here is called {name} already.", "name", twin.name)
	}
	impose(c, name)
	c.answer(text.Msg("They are called {name} now.", "name", c.target.name))
	return nil
}

func impose(c call, name string) {
	alias := c.room.naming.ensureAlias(c.target)
	alias.Shown, alias.Imposed = name, true
	c.target.person.renamed = true
	c.room.naming.reconsider(c.room.roster.all(ownedBy(c.target.person))...)
}

func approve(c call) error {
	if waits, err := namesRequest(c); !waits {
		return err
	}
	aliasOf(c.target).Approved = true
	c.room.naming.reconsider(c.room.roster.all(ownedBy(c.target.person))...)
	return nil
}

func decline(c call) error {
	if waits, err := namesRequest(c); !waits {
		return err
	}
	impose(c, aliasOf(c.target).Shown)
	c.room.naming.explain(c.target)
	return nil
}

// namesRequest reports whether a call's text is the name that its target is waiting for, so that the host
// never approves a name that was typed after the one that they read.
func namesRequest(c call) (waits bool, err error) {
	switch {
	case !c.room.naming.awaitsApproval(c.target):
		return false, c.alreadyDone(text.Msg("{name} is not waiting for a name.", "name", c.target.name))
	case c.text != c.target.chosenName:
		return false, text.Refuse("That is not the name that {name} is asking for now.", "name", c.target.name)
	}
	return true, nil
}
