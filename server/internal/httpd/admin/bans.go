package admin

import (
	"cmp"
	"crypto/rand"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
)

const (
	// maxBanMinutes is ten years. For longer, give no time at all.
	maxBanMinutes = 10 * 365 * 24 * 60
	// maxBanText bounds a ban's name, reason and profile, in characters.
	maxBanText = 200
	// maxReasonBytes keeps a reason made of long emoji within a goodbye.
	maxReasonBytes = 2000
)

type banRequest struct {
	Profile, Address, Name, Reason string
	// Minutes is 0 for a ban that lasts until it is lifted.
	Minutes int64
}

func (r banRequest) check(now time.Time) (store.Ban, error) {
	profile, badProfile := optionalText("profile", r.Profile)
	name, badName := optionalText("name", r.Name)
	reason, badReason := optionalText("reason", r.Reason)
	ban := store.Ban{ID: rand.Text(), CreatedAt: now.UnixMilli(), Profile: strings.ToLower(profile), Name: name, Reason: reason}
	if err := cmp.Or(badProfile, badName, badReason); err != nil {
		return ban, err
	}
	if typed := strings.TrimSpace(r.Address); typed != "" {
		network, err := moderation.ParseNetwork(typed)
		if err != nil {
			return ban, err
		}
		ban.Address = network.String()
		if network.IsSingleIP() {
			ban.Address = network.Addr().String()
		}
	}
	switch {
	case ban.Profile == "" && ban.Address == "":
		return ban, refusal.New(http.StatusBadRequest, "A ban needs a profile, an address or both.")
	case len(ban.Reason) > maxReasonBytes:
		return ban, refusal.New(http.StatusBadRequest, "The reason takes {bytes} bytes, and may take {limit} at most.", "bytes", len(ban.Reason), "limit", maxReasonBytes)
	case r.Minutes < 0 || r.Minutes > maxBanMinutes:
		return ban, refusal.New(http.StatusBadRequest, `"minutes" must be from 1 to {limit}, or 0 for no end, and is {minutes}.`, "limit", maxBanMinutes, "minutes", int(r.Minutes))
	case ban.Profile != "" && !store.IsProfileID(ban.Profile):
		return ban, refusal.New(http.StatusBadRequest,
			"No profile can have the id {typed}: an id is 20 of the signs 0 to 9 and a to f. To ban a player by name, find them in their room.", "typed", refusal.Quote(profile))
	case r.Minutes > 0:
		ban.ExpiresAt = now.Add(time.Duration(r.Minutes) * time.Minute).UnixMilli()
	}
	return ban, nil
}

// optionalText cleans what the operator typed into a field that may be left blank.
func optionalText(field, typed string) (string, error) {
	clean, err := text.Clean(typed, maxBanText)
	if err != nil && !errors.Is(err, text.ErrBlank) {
		return "", refuseText(field, err)
	}
	return clean, nil
}

// bans lists, adds and lifts the bans from the whole server.
type bans struct {
	bans     *moderation.Bans
	profiles *store.Profiles
	operator moderation.Operator
	nodes    *Nodes
	now      func() time.Time
}

func (b bans) list(c echo.Context) error {
	return c.JSON(http.StatusOK, b.bans.InForce())
}

// AddedBan is a new ban, and how many people it sent away.
type AddedBan struct {
	store.Ban
	Expelled int `json:"expelled"`
	// UnknownProfile is true if its profile is not stored and it sent nobody away: the id may be mistyped.
	UnknownProfile bool `json:"unknownProfile,omitempty"`
	// MissedNodes did not answer. They read the ban by themselves, later.
	MissedNodes int `json:"missedNodes,omitempty"`
}

func (b bans) add(c echo.Context) (outcome, error) {
	var request banRequest
	if err := httpd.ReadJSON(c, &request); err != nil {
		return outcome{}, err
	}
	ban, err := request.check(b.now())
	if err != nil {
		return outcome{}, err
	}
	ctx := c.Request().Context()
	if err := b.bans.Add(ctx, ban); err != nil {
		return outcome{}, err
	}

	done := describeBan(ban)
	if request.Minutes > 0 {
		done.detail += ", for " + moderation.Roughly(time.Duration(request.Minutes)*time.Minute).String()
	}
	if ban.Reason != "" {
		done.detail += ": " + ban.Reason
	}
	added := AddedBan{Ban: ban}
	added.Expelled, added.MissedNodes = b.nodes.tell(ctx, news{BansChanged: true})
	added.Expelled += b.operator.ExpelBanned(ctx)
	if ban.Profile != "" && added.Expelled == 0 {
		exists, err := b.profiles.Exists(ctx, ban.Profile)
		added.UnknownProfile = err == nil && !exists
	}
	done.reply = added
	return done, nil
}

// LiftedBan is the reply to lifting a ban, for a request that asks for one.
type LiftedBan struct {
	// Others are still in force on the same profile, address or name.
	Others []store.Ban `json:"others"`
	// MissedNodes did not answer. They read the change by themselves, later.
	MissedNodes int `json:"missedNodes,omitempty"`
}

func (b bans) lift(c echo.Context) (outcome, error) {
	ban, err := b.bans.Lift(c.Request().Context(), c.Param("id"))
	if err != nil {
		return outcome{}, err
	}
	_, missed := b.nodes.tell(c.Request().Context(), news{BansChanged: true})
	done := describeBan(ban)
	if c.QueryParams().Has("others") {
		done.reply = LiftedBan{b.bans.Overlapping(ban), missed}
	}
	return done, nil
}

func describeBan(ban store.Ban) outcome {
	var by []string
	if ban.Profile != "" {
		by = append(by, "profile "+ban.Profile)
	}
	if ban.Address != "" {
		by = append(by, "address "+ban.Address)
	}
	return outcome{subject: cmp.Or(ban.Name, ban.Address, ban.Profile), detail: strings.Join(by, " and ")}
}
