package protocol

import "glimwick/shared/motion"

// BallotCards is how many cards a ballot has.
const BallotCards = 3

// Card is a round that can be voted for.
type Card struct {
	// Game is the id of its mode.
	Game string `max:"MaxGameIDBytes"`
	// Name is what the mode is called. It is empty for Sparks, which has no script.
	Name string `max:"MaxTextBytes"`
	// Goal is the mode's, in one sentence.
	Goal string `max:"MaxTextBytes"`
	// Script is the key of the mode's translations, if it has any. The name and the goal are ids in them.
	Script string `max:"MaxScriptBytes"`
	// Teams is the number of teams, or 0 for free for all.
	Teams int `range:"0..MaxTeams"`
	// Map is the id of its map, or empty for a generated layout.
	Map string `max:"MaxMapIDBytes"`
	// MapName is what the map is called.
	MapName string `max:"MaxTextBytes"`
	// Layout is the style of a generated layout.
	Layout Layout
	// Theme picks the art.
	Theme Theme
	// Grid is the ground. A generated layout is made again if the number of players changes.
	Grid motion.Grid
}

// Ballot is what the next round of a hostless room may be. It comes with Results, and is over when they are.
// Vote with the vote command; the roster has everybody's votes.
//
//wire:server 19
type Ballot struct {
	// Round is the number of the round that has just ended, as in Results.
	Round int `range:"0..MaxCount"`
	// Cards are numbered from 1. With none, the vote has been called off.
	Cards []Card `max:"BallotCards"`
}
