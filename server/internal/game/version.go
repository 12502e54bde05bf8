package game

// RulesVersion must go up with any released change that makes a stored round play out differently,
// such as a rule or a number in tuning.go. Older replays then play from their stored frames. The
// replay package's fixture fails until it has.
// Saved rooms go on under the new rules: see AdoptRules.
const RulesVersion = 1
