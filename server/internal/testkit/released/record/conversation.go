package main

import (
	"context"
	"slices"

	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/released"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// converse records a visit to the dormant lobby that has every type of client message in it.
func (s *session) converse() (turns []released.Turn) {
	ada := s.People["Ada"]
	v := must.Get(ada.Dial(context.Background(), s.url))
	v.Quiet = true
	// turn sends a message, and reads until its answers are complete or the server says goodbye.
	turn := func(m protocol.Message, complete func(answers []protocol.Message) bool) {
		sent, received, decoded := protocol.Encode(m), len(v.Received), len(v.Messages)
		check(v.Send(sent))
		unlessGoodbye(released.ReadUntil(func() bool { return complete(v.Messages[decoded:]) }, v))
		turns = append(turns, released.Turn{Sent: sent, Received: v.Received[received:]})
	}
	inputs := func(list ...motion.Input) *protocol.Inputs {
		step := released.Last[*protocol.Frame](v.Messages).Step
		return &protocol.Inputs{Seen: step, First: step + 6, Inputs: list}
	}

	turn(&protocol.Hello{Version: 1, Name: ada.Name, Device: ada.Device, Code: s.Dormant.Code, Password: s.Dormant.Password}, has[*protocol.Frame])
	turn(&protocol.Say{Text: "Good evening, 庭"}, hasChat(protocol.ChatRoom))
	turn(&protocol.Command{Verb: "emote", Text: "3"}, hasChat(protocol.ChatEmote))
	turn(&protocol.Say{Text: "/set seats 99"}, hasChat(protocol.ChatError))
	turn(&protocol.Command{Verb: "set", Text: "layout maze"}, has[*protocol.Roster])
	turn(&protocol.Say{Text: "/set rules clock"}, has[*protocol.HouseRules])
	turn(inputs(), has[*protocol.Frame])
	turn(&protocol.Command{Verb: "start"}, has[*protocol.Arena])
	turn(inputs(motion.Input{Buttons: motion.ButtonMove, Heading: 64}, motion.Input{Buttons: 15, Heading: 255, Aim: 128, Lag: 5}, motion.Input{}), has[*protocol.Own])
	turn(&protocol.Command{Verb: "end"}, func(answers []protocol.Message) bool {
		saved := released.Last[*protocol.Saved](answers)
		return saved != nil && saved.State == protocol.SaveDone
	})
	turn(&protocol.Command{Verb: "leave"}, has[*protocol.Goodbye])
	return turns
}

func has[M protocol.Message](answers []protocol.Message) bool {
	return len(released.All[M](answers)) > 0
}

func hasChat(kind protocol.ChatKind) func([]protocol.Message) bool {
	return func(answers []protocol.Message) bool {
		return slices.ContainsFunc(released.All[*protocol.Chat](answers), func(c *protocol.Chat) bool { return c.Kind == kind })
	}
}
