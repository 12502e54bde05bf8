package room

import (
	"errors"
	"fmt"
)

// Why Join refuses a visitor. It may also return the error of Options.Barred.
var (
	ErrBanned            = errors.New("banned from the room")
	ErrKicked            = errors.New("the token is that of a player who was kicked")
	ErrLocked            = errors.New("room is locked")
	ErrPasswordNeeded    = errors.New("password needed")
	ErrWrongPassword     = errors.New("wrong password")
	ErrSolo              = errors.New("room is for one person")
	ErrNoSpaceToWatch    = errors.New("no space to watch")
	ErrAudienceFull      = errors.New("audience is full")
	ErrAudienceNeedsCode = errors.New("an audience must name its room")
	ErrNotInHeat         = errors.New("not one of the heat's guests")
)

// FullError is a room with no free seat, in which the visitor could still watch.
type FullError struct{ Seats int }

func (e *FullError) Error() string { return fmt.Sprintf("all %d seats are taken", e.Seats) }

// NameError is a name that cannot be used. text.Name explains its cause.
type NameError struct{ Cause error }

func (e *NameError) Error() string { return "the name " + e.Cause.Error() }
func (e *NameError) Unwrap() error { return e.Cause }

// ErrNoSuchPerson is the error for a member id that is a bot's, or nobody's.
var ErrNoSuchPerson = errors.New("no person in the room has that id")
