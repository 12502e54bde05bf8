package room

import "glimwick/server/internal/text"

//go:generate go run ./generate

// A Command is what a button sends, or a line that begins with a slash. Both reach the same one.
type Command struct {
	Name string
	// Usage shows its arguments, and Help says what it does.
	Usage, Help string
	// ForHost refuses it to everybody else.
	ForHost bool
	// Target says whether its arguments begin with another person's name.
	Target Target
	// ownTabs lets it be used on another player of the caller's own person.
	ownTabs bool
	// changesRoster marks one that sends the whole room a new roster, so that each person has only so many.
	changesRoster bool
	// run returns an error to be shown to the caller alone.
	run func(call) error
}

// A Target is how a command names somebody.
type Target int

// The ways of naming.
const (
	NoTarget Target = iota
	NameOnly
	NameAndText
)

// Commands is the table of all commands but the scripts'. /help, the page's completion of names and the
// table in docs/hosting.md follow from it.
var Commands []Command

// The table is filled here because help reads it, which Go would call an initialisation cycle.
func init() {
	Commands = []Command{
		{Name: "help", run: help, Help: "Lists the commands"},
		{Name: "who", run: who, Help: "Lists the members, each with a number"},
		{Name: "say", Usage: "TEXT", run: sayToRoom, Help: "Speaks to the room, as a line with no slash does"},
		{Name: "me", Usage: "TEXT", run: sayAsAction, Help: "Says what you are doing"},
		{Name: "team", Usage: "TEXT", run: sayToTeam, Help: "Speaks to your team"},
		{Name: "w", Usage: "NAME TEXT", Target: NameAndText, ownTabs: true, run: whisper, Help: "Whispers"},
		{Name: "emote", Usage: "0-7", run: emote, Help: "Sends a quick emote"},
		{Name: "ready", changesRoster: true, run: setReady, Help: "Marks you as ready, or takes the mark off"},
		{Name: "pick", Usage: "TEAM", changesRoster: true, run: pickTeam, Help: "Chooses a team between rounds, by its name or number. The host may add a NAME, to move somebody else"},
		{Name: "sit", changesRoster: true, run: sit, Help: "Takes a free seat. Whoever left a round to watch must wait a little"},
		{Name: "watch", changesRoster: true, run: watch, Help: "Gives up your seat"},
		{Name: "leave", run: leave, Help: "Leaves the room"},
		{Name: "report", Usage: "NAME REASON", Target: NameAndText, run: report, Help: "Tells the operator. Their last five lines go with it, but no whispers"},
		{Name: "votekick", Usage: "NAME", Target: NameOnly, run: voteKick, Help: "Votes to remove somebody from a hostless room. It takes most of the other addresses, and two at least"},

		{Name: "start", ForHost: true, run: start, Help: "Starts a round. Ready marks are advice: it does not wait for them"},
		{Name: "end", ForHost: true, run: end, Help: "Ends a round with the scores as they stand. From the results, returns to the lobby"},
		{Name: "pause", ForHost: true, run: pause, Help: "Stops the clock and everybody's lanterns"},
		{Name: "resume", ForHost: true, run: resume, Help: "Goes on, after a countdown"},
		{Name: "lock", ForHost: true, run: lock, Help: "Lets nobody new in. Kept seats can still be resumed"},
		{Name: "unlock", ForHost: true, run: unlock, Help: "Opens the room again"},
		{Name: "shuffle", ForHost: true, run: shuffleTeams, Help: "Deals the teams at random. Bots even out the numbers"},
		{Name: "balance", ForHost: true, run: balanceTeams, Help: "Deals the teams by the evening's scores"},
		{Name: "set", Usage: "SETTING VALUE", ForHost: true, run: set, Help: "Changes a setting"},
		{Name: "weather", Usage: "NAME", ForHost: true, run: setWeather, Help: "Changes a round's weather to clear, wind, fog, rain or storm"},
		{Name: "kick", Usage: "NAME", ForHost: true, Target: NameOnly, run: kick, Help: "Removes somebody, in all their tabs. They may come back"},
		{Name: "ban", Usage: "NAME", ForHost: true, Target: NameOnly, run: ban, Help: "Removes somebody and keeps out their browser, and their address unless somebody else here shares it"},
		{Name: "unban", Usage: "NAME", ForHost: true, run: unban, Help: "Lifts a ban. With no name, lists the bans"},
		{Name: "mute", Usage: "NAME", ForHost: true, Target: NameOnly, run: mute, Help: "Stops somebody's chat, in all their tabs and under any name"},
		{Name: "unmute", Usage: "NAME", ForHost: true, Target: NameOnly, run: unmute, Help: "Lifts a mute"},
		{Name: "host", Usage: "NAME", ForHost: true, Target: NameOnly, ownTabs: true, run: handOver, Help: "Hands over the host's role"},
	}
}

// Refusals that several commands share.
var (
	errNotSeated = text.Refuse("That needs a seat.")
	errNoRound   = text.Refuse("No round is on.")
	errNoTeams   = text.Refuse("There are no teams in free for all.")
)
