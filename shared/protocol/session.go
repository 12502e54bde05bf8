package protocol

const (
	// CodeLength is the number of characters in a room code.
	CodeLength = 6
	// CodeAlphabet is what codes are made of: no vowels to spell words, and nothing that looks like another.
	CodeAlphabet = "CDFHJKMNPRTWX3479"
	// MaxNameLength is the most characters in a name, counted as a reader sees them.
	MaxNameLength = 16
	// MaxNameBytes bounds a name on the wire. A family emoji is one character of 25 bytes.
	MaxNameBytes = 640
	// MaxSecretBytes bounds tokens, device keys and build names.
	MaxSecretBytes = 64
	// MaxPasswordBytes bounds a room's password.
	MaxPasswordBytes = 256
	// MaxLinkBytes bounds what may be sent as a room code, which may be a whole invite link.
	MaxLinkBytes = 512
	// MaxTextBytes bounds a line of chat, or any other text for people.
	MaxTextBytes = 3000
	// ResumeSeconds is how long a seat is kept for a player whose link has dropped.
	ResumeSeconds = 60
	// MaxHops is how many goodbyes with ReasonElsewhere a client follows in a row. Nodes disagree only for a moment.
	MaxHops = 4
	// CloseCodeBase plus a Reason is the WebSocket close code that follows a goodbye.
	CloseCodeBase = 4000
)

// The features that a client can name in its hello, and their limits.
const (
	// FeatureUnknownValues means that the client accepts flags and enum values that it does not know, and structs that lack trailing fields.
	FeatureUnknownValues = "unknownValues"
	// FeatureModes means that the client plays modes and maps, and in the dark.
	FeatureModes = "modes"
	// MaxFeatures is the most features in a hello.
	MaxFeatures = 32
	// MaxFeatureBytes bounds a feature's name.
	MaxFeatureBytes = 32
)

// Hello is a client's first message. The answer is Welcome or Goodbye.
//
//wire:client 1
type Hello struct {
	// Version is the protocol version that the client speaks.
	Version int `range:"0..MaxCount"`
	// Build names the web assets that the page runs, so that a stale tab can be told to reload. Other clients leave it empty.
	Build string `max:"MaxSecretBytes"`
	// Name is what the player wants to be called.
	Name string `max:"MaxNameBytes"`
	// Code is the room to join, in any case or as a whole link. Empty means any hostless room.
	Code string `max:"MaxLinkBytes"`
	// Token, from an earlier Welcome, asks for the same seat again. One that has expired joins afresh.
	Token string `max:"MaxSecretBytes"`
	// Device is a random secret that a browser keeps, by which a room knows a person. It takes back a seat whose link is down.
	Device string `max:"MaxSecretBytes"`
	// Password is the room's password, if it has one.
	Password string `max:"MaxPasswordBytes"`
	// Watch asks to enter as a spectator.
	Watch bool
	// Features are what the client understands beyond the first release, whose clients name none. The server ignores names that it does not know.
	Features []string `max:"MaxFeatures" each:"MaxFeatureBytes"`
	// Rename gives Name to the seat that Token resumes, which otherwise keeps the name that it has.
	Rename bool `page:"optional"`
	// Bot declares that a program plays. The member is then marked as a bot until it leaves, and its rounds do not rank.
	Bot bool `page:"optional"`
	// Audience asks to watch the room that Code names from outside its roster. Of the commands, only leave is carried out.
	Audience bool `page:"optional"`
	// Screen enters as a shared screen, which watches. With the token of a seat, it gives that seat up. In a heat it joins the audience.
	Screen bool `page:"optional"`
	// AtScreen says that the player steers by a shared screen's picture, and so sees only what everybody sees. Each hello sets it afresh.
	AtScreen bool `page:"optional"`
	// HostKey is what follows #host= in the host's link to a reserved room. It gives the host's role, and passes the lock, the password and the room's bans.
	HostKey string `max:"MaxSecretBytes" page:"optional"`
	// ProfileSeed is a random secret of 32 bytes or more. It stands for the cookie of a browser that has none, and has opened the socket with cookie=later.
	ProfileSeed string `max:"MaxSecretBytes" page:"optional"`
}

// Welcome admits a client to a room. Roster, Arena, Snapshot and a Frame follow it.
//
//wire:server 1
type Welcome struct {
	// You is the client's member id, and the id of its lantern. It is 0 for a client that asked to be in the audience.
	You int `range:"0..MaxID"`
	// Code is the room's code.
	Code string `max:"CodeLength"`
	// Token is the secret by which to resume this seat.
	Token string `max:"MaxSecretBytes"`
}

// Reason says why a client was refused or sent away.
type Reason int

// The reasons.
const (
	// ReasonLeft answers the leave command.
	ReasonLeft Reason = iota
	// ReasonNoSuchRoom means that no room has that code.
	ReasonNoSuchRoom
	// ReasonFull means that every seat is taken; the client may ask to watch.
	ReasonFull
	// ReasonPacked means that there is no space even to watch.
	ReasonPacked
	// ReasonLocked means that the host lets nobody in.
	ReasonLocked
	// ReasonPassword means that the password was missing or wrong.
	ReasonPassword
	// ReasonBanned means that the player is banned from the room or the server.
	ReasonBanned
	// ReasonServerFull means that the server has no space for another room or player.
	ReasonServerFull
	// ReasonTooMany means too many tries from one address; wait and try again.
	ReasonTooMany
	// ReasonBadName means that the name cannot be used.
	ReasonBadName
	// ReasonKicked means removal by the host, a vote or the operator.
	ReasonKicked
	// ReasonIdle means removal for not playing.
	ReasonIdle
	// ReasonDisplaced means that another connection has taken the seat; do not reconnect.
	ReasonDisplaced
	// ReasonRoomClosed means that the room has ended, by a fault or by the operator.
	ReasonRoomClosed
	// ReasonVersion means that the server does not speak the client's protocol version.
	ReasonVersion
	// ReasonStale means that the page's assets are out of date; reload.
	ReasonStale
	// ReasonMalformed means that the client sent something that is no message, or too large.
	ReasonMalformed
	// ReasonFlooding means that the client sent too much.
	ReasonFlooding
	// ReasonSlow means that the client read too little; it may resume.
	ReasonSlow
	// ReasonSilent means that the client sent no hello or answered no ping; it may resume.
	ReasonSilent
	// ReasonStopping means that the server is shutting down; the client may try again.
	ReasonStopping
	// ReasonElsewhere means that another node of a cluster has the room; say the same hello where the goodbye points.
	ReasonElsewhere
	// ReasonUnavailable means that a part of a cluster is away, or the room is between nodes; the client may try again.
	ReasonUnavailable
)

// Goodbye is the last message on a connection.
//
//wire:server 2
type Goodbye struct {
	// Reason is for programs.
	Reason Reason
	// Text is for people.
	Text string `max:"MaxTextBytes"`
	// Node comes with ReasonElsewhere. It names the node that has the room: any node relays ws?node=NODE to it.
	Node string `max:"MaxSecretBytes"`
	// Direct may come with Node. It is the URL of that node's own socket, which saves the relay.
	Direct string `max:"MaxLinkBytes"`
	// Everywhere may come with ReasonBanned. The ban is the server's, so no other room is worth trying.
	Everywhere bool
	// Parts are the text as a message to translate.
	Parts []Part `max:"MaxParts" page:"optional"`
}
