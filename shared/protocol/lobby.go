package protocol

// The limits of a room and of its settings.
const (
	// MinSeats is the fewest seats in a room.
	MinSeats = 2
	// MaxSeats is the most seats in a room.
	MaxSeats = 32
	// MaxSpectators is how many may watch, beside those seated.
	MaxSpectators = 20
	// MaxAudience is how many may watch from outside the roster. A tournament's entrants have places beyond it.
	MaxAudience = 256
	// MaxBans bounds a room's ban list. Past it, the oldest ban is lifted.
	MaxBans = 128
	// MinTeams is the fewest teams in Teams mode.
	MinTeams = 2
	// MaxTeams is the most teams.
	MaxTeams = 4
	// MinRoundSeconds is the shortest round.
	MinRoundSeconds = 30
	// MaxRoundSeconds is the longest round.
	MaxRoundSeconds = 600
	// MinSpeed is the lowest speed modifier. Modifiers are percentages.
	MinSpeed = 50
	// MaxSpeed is the highest speed modifier.
	MaxSpeed = 150
	// MinDensity is the lowest spark density modifier.
	MinDensity = 50
	// MaxModifier is the highest damage, knock-back or spark density modifier.
	MaxModifier = 300
	// MaxTitleLength is the most characters in a room's title.
	MaxTitleLength = 40
	// MaxSeedDigits bounds a seed, so that JSON holds it exactly.
	MaxSeedDigits = 15
	// MaxChatLength is the most characters in a line of chat.
	MaxChatLength = 200
	// Emotes is the number of quick emotes.
	Emotes = 8
)

// Mode is how sides are formed.
type Mode int

// The modes.
const (
	// ModeSolo is free for all.
	ModeSolo Mode = iota
	// ModeTeams has one bank for each team, and no friendly hits.
	ModeTeams
)

// Layout is the style of an arena.
type Layout int

// The layouts.
const (
	// LayoutGarden has scattered hedges.
	LayoutGarden Layout = iota
	// LayoutMaze has corridors.
	LayoutMaze
	// LayoutClearing is mostly open.
	LayoutClearing
)

// Skill is how well bots play.
type Skill int

// The skills.
const (
	// SkillEasy is gentle.
	SkillEasy Skill = iota
	// SkillNormal is middling.
	SkillNormal
	// SkillHard tries to win.
	SkillHard
)

// Amount is how much there is of moths or weather.
type Amount int

// The amounts.
const (
	// AmountOff is none.
	AmountOff Amount = iota
	// AmountNormal is the usual.
	AmountNormal
	// AmountWild is a lot.
	AmountWild
)

// Member is somebody in a room: a player, a bot or a spectator.
type Member struct {
	// ID names the member in every other message. It may be given out again after the member has left.
	ID int `range:"1..MaxID"`
	// Name is unique in the room.
	Name string `max:"MaxTextBytes"`
	// Bot is true for one of the room's bots, whose Person is 0, and for a client that has declared itself one.
	Bot bool
	// Seated is false for a spectator.
	Seated bool
	// Connected is false while a seat is kept for somebody whose link has dropped.
	Connected bool
	// Ready is the member's mark in the lobby.
	Ready bool
	// Muted is true when the member may not chat.
	Muted bool
	// Slot is unique among the seated, and picks colour and shape.
	Slot int `range:"0..MaxSeats-1"`
	// Team is from 1, or 0 in free for all.
	Team int `range:"0..MaxTeams"`
	// Wins is the rounds won in this room.
	Wins int `range:"0..MaxCount"`
	// Total is the sum of the member's scores in this room.
	Total int `range:"0..MaxCount"`
	// Level is the level of the member's profile, or 0 with none.
	Level int `range:"0..MaxCount"`
	// Look is the lantern's style, which profiles unlock.
	Look int `range:"0..127"`
	// Person is the same for all members who are one browser, also after leaving and coming back, and differs from room to room. It is 0 for the room's own bots.
	Person int `range:"0..MaxCount"`
	// Vote is the number of the Ballot's card that the member has voted for, or 0.
	Vote int `range:"0..BallotCards" page:"optional"`
	// Screen is true for a shared screen. One whose Person is the host's has the host's powers.
	Screen bool `page:"optional"`
	// AtScreen is true for a player who steers by a shared screen's picture.
	AtScreen bool `page:"optional"`
}

// Roster is the room's people and settings. It comes on joining and on every change.
//
//wire:server 10
type Roster struct {
	// Hosted is false for a room that Play opened, which has no host and restarts by itself.
	Hosted bool
	// Host is the host's id, or 0.
	Host int `range:"0..MaxID"`
	// Locked is true when nobody new may enter.
	Locked bool
	// Settings are the room's settings. Those of the rules take effect with the next round.
	Settings Settings
	// Members are in order of arrival.
	Members []Member `max:"MaxSeats+MaxSpectators"`
	// TitleParts are a default title as a message to translate. A title that the host typed has none.
	TitleParts []Part `max:"MaxParts" page:"optional"`
	// Reserved is true for a room that was made ahead. It has no host until somebody shows its key.
	Reserved bool `page:"optional"`
}

// Ban is somebody who is kept out of the room.
type Ban struct {
	// Number lifts it, as the text #NUMBER of the unban command.
	Number int `range:"1..MaxCount"`
	// Name is what they were called. It may be empty.
	Name string `max:"MaxTextBytes"`
}

// Bans is the room's ban list. Only the host gets it: on becoming host while it has entries, and on every change.
//
//wire:server 16
type Bans struct {
	// Bans are oldest first.
	Bans []Ban `max:"MaxBans"`
}

// Say is a line typed into the chat box. One that starts with a slash is a command.
//
//wire:client 3
type Say struct {
	// Text is the line.
	Text string `max:"MaxTextBytes"`
}

// Command is what a button sends. It reaches the same handler as the slash command of that name.
//
//wire:client 4
type Command struct {
	// Verb is the command's name, without the slash.
	Verb string `max:"32"`
	// Target is the member whom it is about, or 0.
	Target int `range:"0..MaxID"`
	// Text is the rest of its arguments.
	Text string `max:"MaxTextBytes"`
}

// ChatKind says who spoke, and to whom.
//
//wire:unknown ChatNotice
type ChatKind int

// The kinds of chat.
const (
	// ChatRoom is said to everybody.
	ChatRoom ChatKind = iota
	// ChatTeam is said to one team.
	ChatTeam
	// ChatWhisper is said to one member. The sender gets a copy.
	ChatWhisper
	// ChatAction is a /me line.
	ChatAction
	// ChatEmote has the emote's number, from 0, as its text.
	ChatEmote
	// ChatNotice is from the room.
	ChatNotice
	// ChatError tells the receiver why a command was refused.
	ChatError
	// ChatWarning is from the room, and must be seen at once: the receiver is about to be removed for idling.
	ChatWarning
	// ChatAnnouncement is from the operator, to the whole server.
	ChatAnnouncement
	// ChatRule is from a house rule, whose name it has.
	ChatRule
	// ChatShout is a few words from a house rule, for the middle of the screen and not for the log.
	ChatShout
)

// Chat is a line for the chat log.
//
//wire:server 11
type Chat struct {
	// Kind says who spoke, and to whom.
	Kind ChatKind
	// From is the speaker's id, or 0.
	From int `range:"0..MaxID"`
	// Name is the speaker's name.
	Name string `max:"MaxTextBytes"`
	// To is the name of a whisper's receiver.
	To string `max:"MaxTextBytes"`
	// Text is plain text, never markup.
	Text string `max:"MaxTextBytes"`
	// Urgent marks a notice that must be seen at once, also by somebody who is not reading the log.
	Urgent bool
	// Parts are the text as a message to translate. What a person said has none.
	Parts []Part `max:"MaxParts" page:"optional"`
	// Script is the key of the rule's translations, if it has any. The name is an id in them.
	Script string `max:"MaxScriptBytes" page:"optional"`
}
