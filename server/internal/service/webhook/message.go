package webhook

// This file makes a delivery's body. That is done for each try, from what is stored then, so the outbox holds no name
// that deleting a profile would miss.

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/store"
)

// Message is the body of a webhook, as Standard Webhooks lays it out.
type Message[T any] struct {
	Type string `json:"type"`
	// Timestamp is when it happened, and not when it was sent.
	Timestamp time.Time `json:"timestamp"`
	Data      T         `json:"data"`
}

// Finished is the data of round.finished, cup.finished and tournament.finished.
type Finished struct {
	scoresheet.Sheet
	// Room is the code of the room.
	Room string `json:"room,omitempty"`
	// URL is the page of the results, if the server knows its public address.
	URL string `json:"url,omitempty"`
}

// Reported is the data of report.made. The address and the chat of whoever was reported stay in the admin panel.
type Reported struct {
	ID     int64  `json:"id"`
	Room   string `json:"room"`
	From   string `json:"from"`
	About  string `json:"about"`
	Reason string `json:"reason"`
	// Map is the id of the saved map that it is about, if any. About is then the map's name, and Room is empty.
	Map string `json:"map,omitempty"`
	// URL is the admin panel, if the server knows its public address.
	URL string `json:"url,omitempty"`
}

// errReopened is for a cup or a tournament whose last round is being played again. Its next end has a delivery of its own.
var errReopened = errors.New("it is no longer finished")

// bodyOf returns store.ErrNoSheet or store.ErrNoSuchReport if the subject has gone, and may return errReopened.
func (s *Service) bodyOf(ctx context.Context, d store.Delivery, plain bool) ([]byte, error) {
	message := Message[any]{Timestamp: time.UnixMilli(d.CreatedAt).UTC()}
	var lines string
	switch d.Topic {
	case store.TestTopic:
		message.Type, message.Data, lines = "test", struct{}{}, "This is a test from Glimwick's admin panel."
	case store.ReportTopic:
		id, _ := strconv.ParseInt(d.Subject, 10, 64) // anything else is no report's id
		r, err := s.store.Moderation.Report(ctx, id)
		if err != nil {
			return nil, err
		}
		data := Reported{r.ID, r.Room, r.From, r.About, r.Reason, r.Map, s.link("admin")}
		message.Type, message.Data, lines = "report.made", data, plainReport(data)
	default:
		sheet, err := s.store.Sheets.Get(ctx, scoresheet.Kind(d.Topic), d.Subject)
		if err != nil {
			return nil, err
		}
		if !sheet.Finished {
			return nil, errReopened
		}
		data := Finished{sheet, sheet.Room, s.link(sheet.Page())}
		message.Type, message.Data, lines = string(d.Topic)+".finished", data, plainSheet(data)
	}
	if plain {
		return json.Marshal(chatMessageOf(lines))
	}
	return json.Marshal(message)
}

func (s *Service) link(page string) string {
	if s.config.PublicURL == "" {
		return ""
	}
	return s.config.PublicURL + page
}
