package game

// This file has the tables of statuses and charms. The protocol's constants, the page's texts and
// colours, the Lua annotations and the docs' tables are generated from them by `make generate`.
// What a status does is in the file of the mechanism that it changes.

//go:generate go run ./generate

// Status is something that stays on a lantern for some pulses.
type Status int

// The statuses. The numbers are stored, so they never change.
const (
	Burning      Status = 0
	Mending      Status = 1
	Chilled      Status = 2
	Shielded     Status = 3
	Magnetic     Status = 4
	ThrowsEmbers Status = 5
	ThrowsFrost  Status = 6
)

// StatusRow describes a status.
type StatusRow struct {
	// ID is its name in Lua and, capitalised, in the protocol's flags. It is one word in lower case.
	ID string
	// Flag is its bit in a lantern's flags on the wire. It must differ from those in protocol's play.go too.
	Flag int
	// Pulses is how long it lasts, unless a script says otherwise.
	Pulses int
	// Name and Hint are what the page shows to the player who has it.
	Name, Hint string
	// Effect says what it does, and Cause what gives it besides charms, for the docs.
	Effect, Cause string
}

// StatusTable has a row for each status.
var StatusTable = [...]StatusRow{
	Burning: {
		ID: "burning", Flag: 128, Pulses: 3, Name: "Burning", Hint: "You lose flame on each pulse",
		Effect: "6 flame lost on each pulse", Cause: "A flare; an ember throw",
	},
	Mending: {
		ID: "mending", Flag: 512, Pulses: 4, Name: "Mend", Hint: "You heal on each pulse",
		Effect: "15 flame gained on each pulse",
	},
	Chilled: {
		ID: "chilled", Flag: 256, Pulses: 2, Name: "Chilled", Hint: "You are slowed",
		Effect: "30% slower", Cause: "A Frostwing; a frost throw",
	},
	Shielded: {
		ID: "shielded", Flag: 8, Pulses: 4, Name: "Shield", Hint: "It absorbs harm",
		Effect: "Nothing harms you", Cause: "Joining or returning to play, for 2 s",
	},
	Magnetic: {
		ID: "magnet", Flag: 1024, Pulses: 6, Name: "Magnet", Hint: "You gather from afar",
		Effect: "You gather from 1.5 cells, over twice as far",
	},
	ThrowsEmbers: {
		ID: "ember", Flag: 2048, Pulses: 8, Name: "Ember", Hint: "Your throws burn",
		Effect: "Your throws burn",
	},
	ThrowsFrost: {
		ID: "frost", Flag: 4096, Pulses: 8, Name: "Frost", Hint: "Your throws chill",
		Effect: "Your throws chill",
	},
}

// Charm is a piece of loot that grants a status when it is picked up.
type Charm int

// The charms. The numbers are stored, and are the values on the wire, so they never change.
const (
	NoCharm Charm = 0
	Mend    Charm = 1
	Shield  Charm = 2
	Magnet  Charm = 3
	Ember   Charm = 4
	Frost   Charm = 5
)

// CharmRow describes a charm.
type CharmRow struct {
	// ID is its name in Lua and, capitalised, in the protocol. It is one word in lower case.
	ID string
	// Grants is the status that it starts, and Ends are those that it removes.
	Grants Status
	Ends   []Status
	// Drops are the built-in moths that leave it.
	Drops []Drop
	// Label floats over the lantern that picks it up, in Colour.
	Label, Colour string
	// Worn makes its sign circle a lantern while the status lasts.
	Worn bool
}

// Drop is a charm's line in the loot table of a built-in moth.
type Drop struct {
	Moth   Look
	Weight int
	// Order sorts the moth's charms. It changes no odds, only which charm a given random number picks.
	Order int
}

// CharmTable has a row for each charm. The row of NoCharm is empty.
var CharmTable = [...]CharmRow{
	Mend: {
		ID: "mend", Grants: Mending, Label: "Mend", Colour: "#7df59a",
		Drops: []Drop{{Moth: Flutter, Weight: 3, Order: 1}, {Moth: Frostwing, Weight: 2, Order: 2}, {Moth: Emperor, Weight: 1, Order: 4}},
	},
	Shield: {
		ID: "shield", Grants: Shielded, Label: "Shield", Colour: "#9fd4ff",
		Drops: []Drop{{Moth: Frostwing, Weight: 1, Order: 3}, {Moth: Emperor, Weight: 2, Order: 1}},
	},
	Magnet: {
		ID: "magnet", Grants: Magnetic, Label: "Magnet", Colour: "#ff8ae2", Worn: true,
		Drops: []Drop{{Moth: Flutter, Weight: 2, Order: 2}, {Moth: Emperor, Weight: 2, Order: 3}},
	},
	Ember: {
		ID: "ember", Grants: ThrowsEmbers, Ends: []Status{ThrowsFrost}, Label: "Ember throws", Colour: "#ff8a3d", Worn: true,
		Drops: []Drop{{Moth: Flutter, Weight: 1, Order: 3}, {Moth: Emperor, Weight: 2, Order: 2}},
	},
	Frost: {
		ID: "frost", Grants: ThrowsFrost, Ends: []Status{ThrowsEmbers}, Label: "Frost throws", Colour: "#b8f6ff", Worn: true,
		Drops: []Drop{{Moth: Frostwing, Weight: 3, Order: 1}},
	},
}

const lastCharm = Charm(len(CharmTable) - 1)

// StatusIDs returns the ID of each status, by its number.
func StatusIDs() (ids []string) {
	for _, row := range StatusTable {
		ids = append(ids, row.ID)
	}
	return ids
}

// CharmIDs returns the ID of each charm, by its number. That of NoCharm is empty.
func CharmIDs() (ids []string) {
	for _, row := range CharmTable {
		ids = append(ids, row.ID)
	}
	return ids
}
