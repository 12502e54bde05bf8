package httpd

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/store"
)

const (
	// maxBans bounds those in force. Past it, a new one is refused.
	maxBans = 10_000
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

func (r banRequest) check(now time.Time) (ban store.Ban, err error) {
	ban = store.Ban{ID: rand.Text(), CreatedAt: now.UnixMilli()}
	if ban.Profile, err = optionalText("profile", r.Profile, maxBanText); err != nil {
		return ban, err
	}
	if ban.Name, err = optionalText("name", r.Name, maxBanText); err != nil {
		return ban, err
	}
	if ban.Reason, err = optionalText("reason", r.Reason, maxBanText); err != nil {
		return ban, err
	}
	if typed := strings.TrimSpace(r.Address); typed != "" {
		network, err := parseNetwork(typed)
		if err != nil {
			return ban, refusal(http.StatusBadRequest, "%v.", err)
		}
		if ban.Address = network.String(); network.IsSingleIP() {
			ban.Address = network.Addr().String()
		}
	}
	switch {
	case ban.Profile == "" && ban.Address == "":
		return ban, refusal(http.StatusBadRequest, "A ban needs a profile, an address or both.")
	case len(ban.Reason) > maxReasonBytes:
		return ban, refusal(http.StatusBadRequest, "The reason takes %d bytes, and may take %d at most.", len(ban.Reason), maxReasonBytes)
	case r.Minutes < 0 || r.Minutes > maxBanMinutes:
		return ban, refusal(http.StatusBadRequest, `"minutes" must be from 1 to %d, or 0 for no end, and is %d.`, maxBanMinutes, r.Minutes)
	case r.Minutes > 0:
		ban.ExpiresAt = now.Add(time.Duration(r.Minutes) * time.Minute).UnixMilli()
	}
	return ban, nil
}

func (s *Server) listBans(c echo.Context) error {
	return c.JSON(http.StatusOK, s.admin.bans.inForce(s.config.Now()))
}

func (s *Server) addBan(c echo.Context) (deed, error) {
	var request banRequest
	if err := readJSON(c, &request); err != nil {
		return deed{}, err
	}
	ban, err := request.check(s.config.Now())
	if err != nil {
		return deed{}, err
	}
	ctx := c.Request().Context()
	err = s.changeBans(func(bans []store.Ban) ([]store.Ban, error) {
		if len(bans) >= maxBans {
			return nil, refusal(http.StatusConflict, "There are %d bans, which is the limit. Lift some first.", maxBans)
		}
		return slices.Insert(bans, 0, ban), s.Store.Moderation.AddBan(ctx, ban)
	})
	if err != nil {
		return deed{}, err
	}

	done := describeBan(ban)
	if request.Minutes > 0 {
		done.detail += ", for " + roughly(time.Duration(request.Minutes)*time.Minute)
	}
	if ban.Reason != "" {
		done.detail += ": " + ban.Reason
	}
	elsewhere, _ := s.spread(ctx, news{BansChanged: true}) // a node that misses it reads it later
	done.reply = struct {
		store.Ban
		Expelled int `json:"expelled"`
	}{ban, elsewhere + s.expelBarred(ctx)}
	return done, nil
}

// expelBarred returns how many were sent away. If the context ends first that is 0, and they go when the loop comes to it.
func (s *Server) expelBarred(ctx context.Context) int {
	count := make(chan int, 1)
	go func() {
		expelled, err := s.Loop.ExpelBarred(context.WithoutCancel(ctx))
		if err != nil {
			s.log.Warn("a new ban did not reach those who are connected", "error", err)
		}
		count <- expelled
	}()
	select {
	case expelled := <-count:
		return expelled
	case <-ctx.Done():
		return 0
	}
}

func (s *Server) liftBan(c echo.Context) (done deed, err error) {
	err = s.changeBans(func(bans []store.Ban) ([]store.Ban, error) {
		i := slices.IndexFunc(bans, func(b store.Ban) bool { return b.ID == c.Param("id") })
		if i < 0 {
			return nil, refusal(http.StatusNotFound, "There is no such ban. It may have ended.")
		}
		done = describeBan(bans[i])
		return slices.Delete(bans, i, i+1), s.Store.Moderation.RemoveBan(c.Request().Context(), c.Param("id"))
	})
	if err == nil {
		s.spread(c.Request().Context(), news{BansChanged: true})
	}
	return done, err
}

// changeBans puts a new list in force, once the database has taken it.
func (s *Server) changeBans(change func([]store.Ban) ([]store.Ban, error)) error {
	list := &s.admin.bans
	list.changing.Lock()
	defer list.changing.Unlock()
	bans, err := change(list.inForce(s.config.Now()))
	if err == nil {
		list.set(bans)
	}
	return err
}

func describeBan(ban store.Ban) deed {
	var by []string
	if ban.Profile != "" {
		by = append(by, "profile "+ban.Profile)
	}
	if ban.Address != "" {
		by = append(by, "address "+ban.Address)
	}
	return deed{subject: cmp.Or(ban.Name, ban.Address, ban.Profile), detail: strings.Join(by, " and ")}
}
