package room

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game/bot"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// Check finds what would make a saved room unfit to run. A checksum catches damage; this catches
// what a faulty release wrote, where that would stall the loop or every client instead of panicking.
func (s *Saved) Check() error {
	for _, record := range s.Tally {
		if min(record.Wins, record.Total) < 0 || max(record.Wins, record.Total) > protocol.MaxCount {
			return fmt.Errorf("the tally has %d wins and a total of %d", record.Wins, record.Total)
		}
	}
	if len(s.People) > maxPeople || len(s.Bans) > protocol.MaxBans || s.Rounds < 0 || s.Rounds > protocol.MaxCount {
		return fmt.Errorf("it has %d people, %d bans and %d rounds", len(s.People), len(s.Bans), s.Rounds)
	}
	if err := s.Cup.check(); err != nil {
		return err
	}
	if len(s.TurnedAway) > protocol.MaxTurnedAway {
		return fmt.Errorf("it has turned %d people away", len(s.TurnedAway))
	}
	// The settings come first, as restoring lays out an arena by them.
	if err := readable(protocol.Encode(&protocol.Roster{Settings: s.Settings.Settings})); err != nil || s.Open == nil {
		return err
	}
	if err := s.Open.check(); err != nil {
		return err
	}
	return s.rehearse()
}

func readable(messages []byte) error {
	_, err := (&protocol.Reader{Strict: true}).ReadServer(messages, nil)
	return err
}

func (c *Cup) check() error {
	if c == nil {
		return nil
	}
	rounds, counted := len(c.Playlist), len(c.Counted)
	if rounds > protocol.MaxCupRounds || counted > rounds || c.Fresh && counted == 0 || len(c.Table) > counted*protocol.MaxSeats {
		return fmt.Errorf("its cup has counted %d rounds of %d, for %d players", counted, rounds, len(c.Table))
	}
	for _, e := range c.Table {
		if slices.Min(e.Places[:]) < 0 {
			return fmt.Errorf("a player in its cup has the places %v", e.Places)
		}
	}
	return nil
}

func (o *Open) check() error {
	if o.World == nil {
		return errors.New("it has no world")
	}
	if err := o.World.Check(); err != nil {
		return err
	}
	if len(o.Players) > protocol.MaxSeats+protocol.MaxSpectators || o.Round.Teams > protocol.MaxTeams || o.LastID < 0 {
		return fmt.Errorf("it has %d members and %d teams, and its last id is %d", len(o.Players), o.Round.Teams, o.LastID)
	}
	if o.Play < ReleasedPlay || o.Play > SoloPlay || o.Round.BotLevel < 0 || o.Round.BotLevel > bot.MaxLevel {
		return fmt.Errorf("it is a room of kind %d, with bots of level %d", o.Play, o.Round.BotLevel)
	}
	if o.Heat != nil && (len(o.Heat.Guests) > protocol.MaxSeats || o.Hosted) {
		return fmt.Errorf("it is a heat with %d guests, or with a host", len(o.Heat.Guests))
	}
	if len(o.Ballot) > protocol.BallotCards {
		return fmt.Errorf("its ballot has %d cards", len(o.Ballot))
	}
	for _, m := range o.Players {
		if m.Vote < 0 || m.Vote > len(o.Ballot) {
			return fmt.Errorf("member %d has voted for card %d", m.ID, m.Vote)
		}
		if l := o.World.Lantern(m.ID); m.Seated != (l != nil) || l != nil && o.World.Step-l.Applied > 60*motion.StepsPerSecond {
			return fmt.Errorf("member %d and its lantern do not agree", m.ID)
		}
		if m.Bot && (m.ID == o.Host || !m.Seated) {
			return fmt.Errorf("member %d is a bot that is the host, or has no seat", m.ID)
		}
	}
	return nil
}

// rehearse is a dry run: it restores a copy with no sockets or services, and decodes all that its members would be sent.
// So the protocol's own ranges vet every value that a client sees, with no second list of them here.
func (s *Saved) rehearse() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("showing it panicked: %v", cause)
		}
	}()
	r := Restore(Site{Log: slog.New(slog.DiscardHandler), Counts: new(match.Counts)}, s)
	var shown scriptapi.Board
	for _, script := range s.Open.Scripts {
		if script.Running != nil {
			shown.Panels = append(shown.Panels, scriptapi.Panel{Display: script.Running.Display})
		}
	}
	r.scripts.board.post(shown)

	client := new(rehearsalConn)
	for _, p := range append(r.roster.all(isHuman), &player{id: protocol.MaxID}) { // with a spectator, for a room of bots
		r.connections.attach(p, client, &protocol.Welcome{You: p.id})
	}
	r.Broadcast(true)
	scores := new(view.View).Sync(r.match.World) // which few broadcasts have
	return cmp.Or(client.err, readable(protocol.Encode(scores)))
}

// A rehearsalConn decodes what it is sent, and keeps the first error.
type rehearsalConn struct{ err error }

func (c *rehearsalConn) Send(parts ...[]byte) {
	c.err = cmp.Or(c.err, readable(bytes.Join(parts, nil)))
}

func (*rehearsalConn) Receive(into []protocol.Message) ([]protocol.Message, bool) { return into, true }
func (*rehearsalConn) Backlog() int                                               { return 0 }
func (*rehearsalConn) Ping() time.Duration                                        { return 0 }
func (*rehearsalConn) Close(*protocol.Goodbye)                                    {}
