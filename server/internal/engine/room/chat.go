package room

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"golang.org/x/time/rate"

	"glimwick/server/internal/engine/room/options"
	"glimwick/shared/protocol"
)

// Each person may send this many in a second, after a burst of that many.
const (
	commandRate, commandBurst     = 10, 40
	chatRate, chatBurst           = 1, 6
	reshuffleRate, reshuffleBurst = 0.5, 10
	// recalledLines is how many of a person's last lines go with a report about them.
	recalledLines = 5
)

// voice is how much a person has been saying.
type voice struct {
	commands, chat, reshuffles, reports *rate.Limiter
	// throttled is true while commands are being discarded, so that the sender is told only once.
	throttled bool
	// recent is the last lines said to the room or a team. Whispers are not kept.
	recent []string
}

func newVoice() voice {
	return voice{
		commands:   rate.NewLimiter(commandRate, commandBurst),
		chat:       rate.NewLimiter(chatRate, chatBurst),
		reshuffles: rate.NewLimiter(reshuffleRate, reshuffleBurst),
		reports:    rate.NewLimiter(rate.Every(time.Minute), 3),
	}
}

// allow takes from a limiter by the room's own clock.
func (r *Room) allow(limiter *rate.Limiter) bool {
	return limiter.AllowN(time.UnixMilli(int64(r.now())*1000/second), 1)
}

func (r *Room) chatRoom(c call) error   { return r.speak(c, protocol.ChatRoom, everyone) }
func (r *Room) chatAction(c call) error { return r.speak(c, protocol.ChatAction, everyone) }

func (r *Room) chatTeam(c call) error {
	switch {
	case !c.from.seated:
		return errNotSeated
	case c.from.team == 0:
		return errNoTeams
	}
	return r.speak(c, protocol.ChatTeam, teamOf(c.from))
}

func (r *Room) whisper(c call) error {
	return r.speak(c, protocol.ChatWhisper, func(m *member) bool { return m == c.from || m == c.target })
}

func (r *Room) speak(c call, kind protocol.ChatKind, to audience) error {
	if !r.settings.Chat {
		return errors.New("the host has turned chat off; emotes still work")
	}
	if err := r.maySpeak(c.from); err != nil {
		return err
	}
	text, err := r.Options.vet(c.text, protocol.MaxChatLength)
	if err != nil {
		return fmt.Errorf("that message %w", err)
	}
	line := &protocol.Chat{Kind: kind, From: c.from.id, Name: c.from.name, Text: text}
	if v := &c.from.voice; kind == protocol.ChatWhisper {
		line.To = c.target.name
	} else {
		v.recent = append(v.recent[max(len(v.recent)+1-recalledLines, 0):], text)
	}
	r.say(to, line)
	return nil
}

func (r *Room) emote(c call) error {
	var emote int
	if err := options.ParseNumber("emote", c.text, 0, protocol.Emotes-1, &emote); err != nil {
		return err
	}
	if err := r.maySpeak(c.from); err != nil {
		return err
	}
	r.say(everyone, &protocol.Chat{Kind: protocol.ChatEmote, From: c.from.id, Name: c.from.name, Text: strconv.Itoa(emote)})
	return nil
}

func (r *Room) maySpeak(m *member) error {
	switch {
	case m.record.Muted:
		return errors.New("you are muted in this room")
	case !r.allow(m.voice.chat):
		return fmt.Errorf("slow down: at most %d message a second", chatRate)
	}
	return nil
}
