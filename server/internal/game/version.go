package game

// RulesVersion must go up with any released change that makes a step come out differently: a
// number in tuning.go, a rule, a field of the world. Older replays then play from their stored
// frames. The replay package's fixture fails until it has.
const RulesVersion = 1

// RoundCommands has one of each command that can take effect during a round, for replays to know
// them by name. Prepare and Start do nothing then.
var RoundCommands = []Command{
	Join{}, Leave{}, SetTeam{}, SetAway{}, End{}, Pause{}, Resume{}, SetWeather{},
	SpawnSpark{}, SpawnCharm{}, SpawnMoth{}, SendMoth{}, DefineMoth{}, AddNest{},
	SetStatus{}, AddScore{}, AddSparks{}, Spill{}, AddFlame{}, SetModifier{},
}
