package protocol

// Settings are a room's options, which its host chooses. Change one with the set command, by its
// name here; an enum's value is its name in lower case.
type Settings struct {
	// This struct is the table of room options: docs/developing.md lists its tags, and what is
	// generated from them. A field's comment is its line in the docs.

	// Title is shown in the lobby and the public list. Without one, the room is named after its host.
	Title string `json:"Title" max:"MaxTextBytes" applies:"now" section:"room" order:"-2" label:"Title"`
	// Public lists the room on the home page.
	Public bool `json:"Public" applies:"now" section:"room" label:"Public: listed on the home page"`
	// Password is asked of whoever enters, and an empty one removes it. A roster only says whether there is one.
	Password bool `json:"Password" applies:"now" section:"room" order:"1" label:"Password"`
	// Seats is the most players, and cannot be fewer than the people who are seated.
	Seats int `json:"Seats" range:"MinSeats..MaxSeats" default:"20" applies:"now" section:"room" order:"-1" label:"Seats"`
	// Mode is how sides are formed.
	Mode Mode `json:"Mode" applies:"round" section:"round" label:"Mode" choices:"Free for all|Teams"`
	// Teams is the number of teams in Teams mode.
	Teams int `json:"Teams" range:"MinTeams..MaxTeams" default:"2" applies:"round" section:"round" label:"How many" when:"Mode=ModeTeams"`
	// Layout is the style of the arena.
	Layout Layout `json:"Layout" applies:"round" section:"round" label:"Layout"`
	// RoundSeconds is the length of play.
	RoundSeconds int `json:"RoundSeconds" range:"MinRoundSeconds..MaxRoundSeconds" default:"180" applies:"round" section:"round" label:"Length" unit:"seconds"`
	// Bots is the number of players up to which bots fill the room. They give way to people.
	Bots int `json:"Bots" range:"0..MaxSeats" default:"6" applies:"now" section:"round" label:"Bots fill to" unit:"countOrOff"`
	// BotSkill is how well bots play.
	BotSkill Skill `json:"BotSkill" default:"SkillNormal" applies:"now" section:"round" label:"Bot skill"`
	// Speed is a percentage of the usual speed.
	Speed int `json:"Speed" range:"MinSpeed..MaxSpeed" default:"100" applies:"rules" section:"mischief" label:"Speed" unit:"percent"`
	// Damage is a percentage of the usual damage.
	Damage int `json:"Damage" range:"0..MaxModifier" default:"100" applies:"rules" section:"mischief" label:"Damage" unit:"percent"`
	// Knockback is a percentage of the usual knockback.
	Knockback int `json:"Knockback" range:"0..MaxModifier" default:"100" applies:"rules" section:"mischief" label:"Knockback" unit:"percent"`
	// Density is a percentage of the usual number of sparks.
	Density int `json:"Density" range:"MinDensity..MaxModifier" default:"100" applies:"rules" section:"mischief" label:"Sparks" unit:"percent"`
	// Moths is how many moths there are.
	Moths Amount `json:"Moths" default:"AmountNormal" applies:"round" section:"round" label:"Moths"`
	// Weather is how often the weather turns.
	Weather Amount `json:"Weather" default:"AmountNormal" applies:"round" section:"round" label:"Weather"`
	// Chat allows typed messages. Emotes work either way.
	Chat bool `json:"Chat" default:"true" applies:"now" section:"room" label:"Allow typed messages"`
	// Light lets players dim their lanterns to hide and ambush, and pays a bonus on big loads.
	Light bool `json:"Light" default:"true" applies:"round" section:"round" label:"Dimming, ambush and greed"`
	// StandIn lets a bot play for somebody whose input has stopped. Without it their lantern stands still.
	StandIn bool `json:"StandIn" default:"true" applies:"now" section:"room" label:"A bot plays for whoever is away"`
	// Seed gives every round with the same settings and as many players the same arena, starts and first sparks.
	Seed string `json:"Seed" max:"MaxSeedDigits" applies:"round" section:"mischief" order:"1" label:"Seed"`
	// Map is the id of a [map](maps.md), built in or saved. With none, the arena is generated in the style of `layout`.
	Map string `json:"Map" max:"MaxMapIDBytes" applies:"round" section:"round" label:"Map" page:"optional"`
	// Game is the id of the mode that is played.
	Game string `json:"Game" max:"MaxGameIDBytes" default:"\"sparks\"" applies:"round" section:"game" label:"Game"`
	// CupPlaylist chooses a cup's rounds, as in `sparks:maze,last-light:any`. What it leaves open is drawn.
	CupPlaylist string `json:"CupPlaylist" max:"MaxPlaylistBytes" applies:"round" section:"cup" label:"Playlist" page:"optional"`
	// CupRounds is 0 for single rounds, or from 2 up for a [cup](evenings.md#a-cup) of so many.
	CupRounds int `json:"CupRounds" range:"0..MaxCupRounds" applies:"round" section:"cup" label:"Cup rounds" unit:"countOrOff" page:"optional"`
	// Classroom is a [preset](hosting.md#a-classroom) of five other options, which turning it off puts back. It also keeps the host's role from passing to a pupil.
	Classroom bool `json:"Classroom" applies:"now" section:"preset" label:"Classroom" page:"optional"`
	// Names is who decides what people are called: they do, the host approves what they type, or the server gives each a name.
	Names Naming `json:"Names" applies:"now" section:"room" label:"Names" choices:"Typed|Approved|Given out" page:"optional"`
	// Profiles lets rounds count for people's profiles. Without it nothing is earned, and the room's link gives no cookie.
	Profiles bool `json:"Profiles" default:"true" applies:"now" section:"room" label:"Rounds count for profiles" page:"optional"`
}

// MaxMapIDBytes bounds the id of a map.
const MaxMapIDBytes = 64

// An Option is one field of Settings, as a host names and sets it.
type Option struct {
	Name string
	// Min and Max bound a number.
	Min, Max int
	// Choices names an enum's values, and is nil for any other option.
	Choices []string
	// Field returns an *int, a *bool or a *string.
	Field func(*Settings) any
}
