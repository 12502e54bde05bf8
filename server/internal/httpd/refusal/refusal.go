// Package refusal turns errors into what people are told: an HTTP status, or a goodbye on a socket.
// The rest of the server has errors of its own, and knows of neither. table.go has the texts.
package refusal

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// A Refusal is an answer for the sender of a request. Only handlers make one, or return one as an error.
type Refusal struct {
	// Status is for HTTP, and Reason for a socket.
	Status  int
	Reason  protocol.Reason
	Message text.Message
	// RetryAfter is in seconds, or 0.
	RetryAfter int
	// Node is the id of the node to go to, with ReasonElsewhere.
	Node string
	// Everywhere is true for a ban from the whole server.
	Everywhere bool
}

func (r *Refusal) Error() string { return r.Message.String() }

// New is a handler's own refusal of an HTTP request. The rest of its arguments are those of text.Msg.
func New(status int, template string, pairs ...any) error {
	return &Refusal{Status: status, Message: text.Msg(template, pairs...)}
}

// For is a refusal that may also end a socket.
func For(reason protocol.Reason, template string, pairs ...any) *Refusal {
	return because(reason, text.Msg(template, pairs...))
}

// BadRequest refuses what the sender typed, in the words of the error that it caused.
func BadRequest(cause error) *Refusal {
	if refused := Of(cause); refused != nil {
		return because(protocol.ReasonMalformed, refused.Message)
	}
	return For(protocol.ReasonMalformed, "Something went wrong ({cause}).", "cause", cause.Error())
}

func because(reason protocol.Reason, message text.Message) *Refusal {
	return &Refusal{Status: cmp.Or(statuses[reason], http.StatusForbidden), Reason: reason, Message: message}
}

// statuses are those of the reasons that are not 403.
var statuses = map[protocol.Reason]int{
	protocol.ReasonNoSuchRoom:  http.StatusNotFound,
	protocol.ReasonRoomClosed:  http.StatusNotFound,
	protocol.ReasonServerFull:  http.StatusServiceUnavailable,
	protocol.ReasonStopping:    http.StatusServiceUnavailable,
	protocol.ReasonUnavailable: http.StatusServiceUnavailable,
	protocol.ReasonTooMany:     http.StatusTooManyRequests,
	protocol.ReasonBadName:     http.StatusBadRequest,
	protocol.ReasonMalformed:   http.StatusBadRequest,
}

// Of returns the refusal for an error, or nil if that is a failure of the server's, which belongs in the log.
func Of(err error) *Refusal {
	if refused := ofType(err); refused != nil {
		return refused
	}
	for _, row := range sentinels {
		if errors.Is(err, row.err) {
			return row.refusal
		}
	}
	return nil
}

var joinFailed = For(protocol.ReasonServerFull, "The server could not let you in. Try again.")

// Goodbye returns what ends a socket for an error. It is the caller's to change.
func Goodbye(err error) *protocol.Goodbye {
	r := cmp.Or(Of(err), joinFailed)
	goodbye := r.Message.Goodbye(r.Reason)
	goodbye.Node, goodbye.Everywhere = r.Node, r.Everywhere
	return goodbye
}

// argumentOf is for an error that is quoted inside another's message.
func argumentOf(err error) any {
	if refused := Of(err); refused != nil {
		return refused.Message
	}
	return err.Error()
}

// Quote shortens and quotes what the sender typed, for a message's argument.
func Quote(typed string) string { return fmt.Sprintf("%.40q", typed) }
