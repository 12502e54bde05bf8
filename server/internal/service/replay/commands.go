package replay

import (
	"encoding/json"
	"fmt"
	"slices"

	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// commandKinds gives a stored name to each command that can take effect during a round. Prepare
// and Start do nothing then, and are not recorded.
var commandKinds = []commandKind{
	storedAs[game.Join]("Join"),
	storedAs[game.Leave]("Leave"),
	storedAs[game.SetTeam]("SetTeam"),
	storedAs[game.SetAway]("SetAway"),
	storedAs[game.End]("End"),
	storedAs[game.Pause]("Pause"),
	storedAs[game.Resume]("Resume"),
	storedAs[game.SetWeather]("SetWeather"),
	storedAs[game.SpawnSpark]("SpawnSpark"),
	storedAs[game.SpawnCharm]("SpawnCharm"),
	storedAs[game.SpawnMoth]("SpawnMoth"),
	storedAs[game.SendMoth]("SendMoth"),
	storedAs[game.DefineMoth]("DefineMoth"),
	storedAs[game.AddNest]("AddNest"),
	storedAs[game.SetStatus]("SetStatus"),
	storedAs[game.AddScore]("AddScore"),
	storedAs[game.AddSparks]("AddSparks"),
	storedAs[game.Spill]("Spill"),
	storedAs[game.AddFlame]("AddFlame"),
	storedAs[game.SetModifier]("SetModifier"),
	storedAs[game.ListenForTouches]("ListenForTouches"),
	storedAs[game.SetColumn]("SetColumn"),
	storedAs[game.Finish]("Finish"),
	storedAs[game.Freeze]("Freeze"),
	storedAs[game.SetSpeed]("SetSpeed"),
	storedAs[game.SetPowers]("SetPowers"),
	storedAs[game.PutOut]("PutOut"),
	storedAs[game.Revive]("Revive"),
	storedAs[game.Teleport]("Teleport"),
	storedAs[game.Reteam]("Reteam"),
	storedAs[game.SetTint]("SetTint"),
	storedAs[game.SetGoal]("SetGoal"),
	storedAs[game.PlaceThing]("PlaceThing"),
	storedAs[game.GiveThing]("GiveThing"),
	storedAs[game.PlaceZone]("PlaceZone"),
	storedAs[game.RemoveProp]("RemoveProp"),
	storedAs[game.SetDisplay]("SetDisplay"),
	storedAs[game.Locate]("Locate"),
}

type commandKind struct {
	name    string
	matches func(game.Command) bool
	decode  func(fields []byte) (game.Command, error)
}

func storedAs[C game.Command](name string) commandKind {
	return commandKind{
		name: name,
		matches: func(c game.Command) bool {
			_, ok := c.(C)
			return ok
		},
		decode: func(fields []byte) (game.Command, error) {
			var c C
			err := json.Unmarshal(fields, &c)
			return c, err
		},
	}
}

type storedCommand struct {
	Name   string          `json:"Name"`
	Fields json.RawMessage `json:"Fields"`
}

// encodeCommands returns a step's commands as JSON, or nothing if none of them is recorded.
func encodeCommands(commands []game.Command) []byte {
	var stored []storedCommand
	for _, c := range commands {
		if i := slices.IndexFunc(commandKinds, func(k commandKind) bool { return k.matches(c) }); i >= 0 {
			stored = append(stored, storedCommand{Name: commandKinds[i].name, Fields: mustJSON(c)})
		}
	}
	if len(stored) == 0 {
		return nil
	}
	return mustJSON(stored)
}

func decodeCommands(text []byte) (commands []game.Command, err error) {
	if len(text) == 0 {
		return nil, nil
	}
	var stored []storedCommand
	if err := json.Unmarshal(text, &stored); err != nil {
		return nil, err
	}
	for _, s := range stored {
		i := slices.IndexFunc(commandKinds, func(k commandKind) bool { return k.name == s.Name })
		if i < 0 {
			return nil, fmt.Errorf("there is no command %.32q", s.Name)
		}
		command, err := commandKinds[i].decode(s.Fields)
		if err != nil {
			return nil, err
		}
		// World.Check runs after each step, which is too late for a step that adds thousands of lanterns.
		if join, ok := command.(game.Join); ok && (join.ID < 1 || join.ID > protocol.MaxID) {
			return nil, fmt.Errorf("there is no lantern %d", join.ID)
		}
		commands = append(commands, command)
	}
	return commands, nil
}
