package game

// RulesVersion must go up with any released change that makes a step come out differently: a
// number in tuning.go, a rule, a field of the world. Older replays then play from their stored
// frames. The replay package's fixture fails until it has.
const RulesVersion = 1
