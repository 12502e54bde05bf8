package room

import "glimwick/server/internal/text"

//go:generate go run ./generate

// A Command is what a button sends, or a line that begins with a slash. Both reach the same one.
type Command struct {
	Name string
	// Usage shows its arguments, if it has any.
	Usage text.Message
	// Text says what it takes in the text of a Command message, in the docs.
	Text string
	// Help says what it does, in the docs.
	Help string
	// ForHost refuses it to everybody else.
	ForHost bool
	// Target says whether its arguments begin with another person's name.
	Target Target
	// ownTabs lets it be used on another player of the caller's own person.
	ownTabs bool
	// changesRoster marks one that sends the whole room a new roster, so that each person has only so many.
	changesRoster bool
	// notInHeat marks one that would change who plays in a tournament's heat, or on which side.
	notInHeat bool
	// yields marks one that the first release did not have, so that a script may have a command of that name.
	// It reports whether a request is then the script's.
	yields func(*Room, request) bool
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

// The ways of showing a command's arguments.
var (
	// Translators: stands for what is typed after a chat command, as in "/say TEXT".
	takesText = text.Msg("TEXT")
	// Translators: stands for what is typed after a chat command, as in "/kick NAME".
	takesName          = text.Msg("NAME")
	takesNameAndText   = text.Msg("NAME TEXT")
	takesNameAndReason = text.Msg("NAME REASON")
	takesTeam          = text.Msg("TEAM")
	takesSetting       = text.Msg("SETTING VALUE")
	// Translators: stands for what is typed after a chat command, as in "/cup ACTION".
	takesAction = text.Msg("ACTION")
	// Translators: the numbers that can be typed after /emote. Keep these digits.
	takesEmote = text.Msg("0-7")
	// Translators: the numbers that can be typed after /vote. Keep these digits.
	takesCard = text.Msg("1-3")
)

// Commands is the table of all commands but the scripts'. /help, the page's completion of names and the
// table in docs/hosting.md follow from it.
var Commands []Command

// The table is filled here because help reads it, which Go would call an initialisation cycle.
func init() {
	Commands = []Command{
		{Name: "help", run: help, Help: "Lists the commands"},
		{Name: "who", run: who, Help: "Lists the members, each with a number"},
		{Name: "say", Text: "The line", Usage: takesText, run: sayToRoom, Help: "Speaks to the room, as a line with no slash does"},
		{Name: "me", Text: "The line", Usage: takesText, run: sayAsAction, Help: "Says what you are doing"},
		{Name: "team", Text: "The line", Usage: takesText, run: sayToTeam, Help: "Speaks to your team"},
		{Name: "w", Text: "The line", Usage: takesNameAndText, Target: NameAndText, ownTabs: true, run: whisper, Help: "Whispers"},
		{Name: "emote", Text: "A number from 0 to 7", Usage: takesEmote, run: emote, Help: "Sends a quick emote"},
		{Name: "ready", Text: "`on`, `off`, or empty to toggle", changesRoster: true, run: setReady, Help: "Marks you as ready, or takes the mark off"},
		{Name: "pick", Text: "A team's number or name. The host may give a `target`, to move somebody else", Usage: takesTeam, changesRoster: true, notInHeat: true, run: pickTeam, Help: "Chooses a team between rounds, by its name or number. The host may add a NAME, to move somebody else"},
		{Name: "sit", changesRoster: true, notInHeat: true, run: sit, Help: "Takes a free seat. Whoever left a round to watch must wait a little"},
		{Name: "watch", changesRoster: true, notInHeat: true, run: watch, Help: "Gives up your seat"},
		{Name: "where", yields: whenTyped, run: where, Help: "Flashes your lantern on a [shared screen](one-screen.md). If you are hidden, everybody sees you for a moment"},
		{Name: "leave", run: leave, Help: "Leaves the room"},
		{Name: "report", Text: "The reason", Usage: takesNameAndReason, Target: NameAndText, run: report, Help: "Tells the operator. Their last five lines go with it, but no whispers"},
		{Name: "vote", Usage: takesCard, Text: "A card's number, and if you like a space and `Ballot.round`, so that a late vote is refused", changesRoster: true, yields: withoutBallot, run: vote, Help: "Votes for the next round of a hostless room, or changes your vote"},
		{Name: "votekick", Usage: takesName, Target: NameOnly, notInHeat: true, run: voteKick, Help: "Votes to remove somebody from a hostless room. It takes most of the other addresses, and two at least"},

		{Name: "start", ForHost: true, run: start, Help: "Starts a round. Ready marks are advice: it does not wait for them"},
		{Name: "end", Text: "`round` or `results`, to end only that; or empty", ForHost: true, run: end, Help: "Ends a round with the scores as they stand. From the results, returns to the lobby"},
		{Name: "cup", Text: "The action, and if you like a space and `Cup.id`, and another and `Cup.turn`, so that a late request is refused", Usage: takesAction, ForHost: true, yields: withoutCup, run: directCup, Help: "Directs a [cup](evenings.md#a-cup): `next`, `hold`, `go`, `replay` or `off`"},
		{Name: "pause", ForHost: true, run: pause, Help: "Stops the clock and everybody's lanterns"},
		{Name: "resume", ForHost: true, run: resume, Help: "Goes on, after a countdown"},
		{Name: "lock", ForHost: true, run: lock, Help: "Lets nobody new in. Kept seats can still be resumed"},
		{Name: "unlock", ForHost: true, run: unlock, Help: "Opens the room again"},
		{Name: "shuffle", ForHost: true, run: shuffleTeams, Help: "Deals the teams at random. Bots even out the numbers"},
		{Name: "balance", ForHost: true, run: balanceTeams, Help: "Deals the teams by the evening's scores, and where those are equal by rating"},
		{Name: "set", Text: "A [setting's](hosting.md#settings) name, a space and its value", Usage: takesSetting, ForHost: true, run: set, Help: "Changes a setting"},
		{Name: "weather", Text: "`clear`, `wind`, `fog`, `rain` or `storm`", Usage: takesName, ForHost: true, run: setWeather, Help: "Changes a round's weather to clear, wind, fog, rain or storm"},
		{Name: "kick", Usage: takesName, ForHost: true, Target: NameOnly, run: kick, Help: "Removes somebody, in all their tabs. They may come back"},
		{Name: "ban", Usage: takesName, ForHost: true, Target: NameOnly, run: ban, Help: "Removes somebody and keeps out their browser, and their address unless somebody else here shares it"},
		{Name: "unban", Text: "`#` and the number of an entry in `Bans`, or empty for a list", Usage: takesName, ForHost: true, run: unban, Help: "Lifts a ban. With no name, lists the bans"},
		{Name: "mute", Usage: takesName, ForHost: true, Target: NameOnly, run: mute, Help: "Stops somebody's chat, in all their tabs and under any name"},
		{Name: "unmute", Usage: takesName, ForHost: true, Target: NameOnly, run: unmute, Help: "Lifts a mute"},
		{Name: "rename", Text: "The new name", Usage: takesNameAndText, ForHost: true, Target: NameAndText, ownTabs: true, yields: whenTyped, run: rename, Help: "Gives somebody another name. Any that they type afterwards needs approval"},
		{Name: "approve", Text: "The name that `Waiting` has for the member", Usage: takesNameAndText, ForHost: true, Target: NameAndText, yields: whenTyped, run: approve, Help: "Approves the name that somebody typed, which is the TEXT"},
		{Name: "decline", Text: "As for `approve`", Usage: takesNameAndText, ForHost: true, Target: NameAndText, yields: whenTyped, run: decline, Help: "Refuses that name. They keep the one that they were given"},
		{Name: "forget", ForHost: true, yields: whenTyped, run: forgetTurnedAway, Help: "Empties the list of those who were turned away"},
		{Name: "unreserve", ForHost: true, yields: whenTyped, run: unreserve, Help: "Cancels a [reservation](evenings.md#reserving): closes the room, and ends both its links. It takes the host's link"},
		{Name: "host", Usage: takesName, ForHost: true, Target: NameOnly, ownTabs: true, run: handOver, Help: "Hands over the host's role"},
	}
}

func whenTyped(_ *Room, q request) bool     { return q.typed }
func withoutBallot(r *Room, _ request) bool { return r.rounds.ballot.cards == nil }
func withoutCup(r *Room, _ request) bool    { return r.rounds.cups.Cup == nil }

// Refusals that several commands share.
var (
	errNotSeated = text.Refuse("That needs a seat.")
	errNoRound   = text.Refuse("No round is on.")
	errNoTeams   = text.Refuse("There are no teams in free for all.")
)
