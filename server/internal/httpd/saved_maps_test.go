package httpd_test

import (
	"image/png"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/httpd/mappicture"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// drawing is the text of a valid map.
func drawing(name string) string {
	draft := arena.BuiltIns[0].Draft()
	draft.Name, draft.Author = name, "Fern"
	return draft.String()
}

// asAuthor is the cookie of a browser, whose secret is one capital letter many times.
func asAuthor(letter string) []string {
	return []string{"Cookie", "glimwick_profile=1." + strings.Repeat(letter, 26)}
}

func (r *rig) saveMap(query, source string, headers ...string) gallery.Info {
	r.t.Helper()
	return decode[gallery.Info](r.t, r.do(http.MethodPost, "/api/maps"+query, source, headers...).expect(r.t, http.StatusCreated))
}

func (r *rig) listedMaps(query string, headers ...string) (ids []string) {
	r.t.Helper()
	for _, m := range decode[[]gallery.Info](r.t, r.get("/api/maps"+query, headers...).expect(r.t, http.StatusOK)) {
		ids = append(ids, m.ID)
	}
	return ids
}

func TestAProgramWithNoCookieSavesAMapAndHostsIt(t *testing.T) {
	r, clean := start(t, app.Config{}), drawing(`<b>Pond</b> & "co"`)
	saved := r.saveMap("", "\ufeffHere:\r\n```\r\n"+strings.ReplaceAll(clean, "\n", "  \r\n")+"```")
	if got := r.get("/api/maps/"+saved.ID+".txt").expect(t, http.StatusOK).body; got != clean {
		t.Errorf("its text is %q", got)
	}
	picture, err := png.Decode(strings.NewReader(r.get("/api/maps/"+saved.ID+".png").expect(t, http.StatusOK).body))
	if err != nil || picture.Bounds().Dx() != mappicture.Width || picture.At(0, 0) == picture.At(mappicture.Width/2, mappicture.Height/2) {
		t.Errorf("its picture is blank, or gave %v", err)
	}
	r.get("/m/"+saved.ID).expect(t, http.StatusOK, "/api/maps/"+saved.ID+`.png"`, "&lt;b&gt;Pond&lt;/b&gt; &amp; ")

	code := r.create(`{"map": "` + saved.ID + `"}`)
	r.do(http.MethodDelete, "/api/admin/maps/"+saved.ID, "", asAdmin...).expect(t, http.StatusNoContent)
	r.join(protocol.Hello{Code: code})
	shown := decode[room.Details](t, r.get("/api/admin/rooms/"+code, asAdmin...)).Map
	if shown.Width != saved.Width || shown.Height != saved.Height || len(shown.Terrain) == 0 {
		t.Errorf("the room's arena is %d by %d", shown.Width, shown.Height)
	}
	r.do(http.MethodPost, "/api/rooms", `{"map": "`+saved.ID+`"}`).expect(t, http.StatusBadRequest, "There is no map")
	for _, path := range []string{"/m/" + saved.ID, "/api/maps/" + saved.ID + ".txt", "/api/maps/%00'.png"} {
		r.get(path).expect(t, http.StatusNotFound)
	}
}

func TestEveryListedMapCanBeReadAndHosted(t *testing.T) {
	r := start(t, app.Config{})
	published, unlisted := r.saveMap("?publish=true", drawing("A")), r.saveMap("", drawing("B"))
	ids := r.listedMaps("")
	if len(ids) != len(arena.BuiltIns)+1 || !slices.Contains(ids, published.ID) || slices.Contains(ids, unlisted.ID) {
		t.Fatalf("the list has %q", ids)
	}
	for _, id := range ids[len(ids)-2:] {
		r.get("/api/maps/"+id+".txt").expect(t, http.StatusOK, "glimwick map 1")
		r.create(`{"map": "` + id + `"}`)
	}
	if got := r.listedMaps("?show=generated"); !slices.Equal(got, append(slices.Clone(protocol.LayoutNames), arena.WildID)) {
		t.Errorf("the generated kinds are %q", got)
	}
	for _, query := range []string{"sort=best", "show=mine", "offset=-1"} {
		r.get("/api/maps?"+query).expect(t, http.StatusBadRequest, strings.Split(query, "=")[0])
	}
}

func TestABadMapOrAListedWordIsRefusedWithItsCause(t *testing.T) {
	var config app.Config
	config.Engine.Rooms.Options.Words, _ = text.ParseList([]byte("turnip"))
	r := start(t, config)
	for _, path := range []string{"/api/maps", "/api/maps/try"} {
		r.do(http.MethodPost, path, strings.Replace(drawing("A"), "\n\n#", "\n\n?", 1)).expect(t, http.StatusBadRequest, `"column":1`, `"cause":`)
		r.do(http.MethodPost, path, drawing("Tur\u200bnip Field")).expect(t, http.StatusBadRequest, "does not allow")
		r.do(http.MethodPost, path, strings.Replace(drawing("A"), "Fern", "TURNIP", 1)).expect(t, http.StatusBadRequest, "does not allow")
		r.do(http.MethodPost, path, strings.Repeat(" ", arena.MaxTextBytes)+drawing("A")).expect(t, http.StatusRequestEntityTooLarge)
	}
}

func TestOnlyItsAuthorPublishesOrDeletesAMapWhichGoesWithTheProfile(t *testing.T) {
	r, ada, ben := start(t, app.Config{}), asAuthor("A"), asAuthor("B")
	first := r.saveMap("", drawing("First"), ada...)
	if twice := r.saveMap("", drawing("First"), ada...); twice.ID != first.ID || !twice.Own {
		t.Errorf("a second click gave %+v", twice)
	}
	path := "/api/maps/" + first.ID
	r.do(http.MethodPatch, path, `{"published": true}`, ben...).expect(t, http.StatusForbidden)
	r.do(http.MethodDelete, path, "", ben...).expect(t, http.StatusForbidden)
	r.do(http.MethodPatch, path, `{"name": "Other"}`, ada...).expect(t, http.StatusBadRequest, "never changes")
	r.do(http.MethodPatch, path, `{"published": true}`, ada...).expect(t, http.StatusOK)
	if got := r.listedMaps("?show=gallery&sort=played"); !slices.Equal(got, []string{first.ID}) || r.listedMaps("?show=own", ben...) != nil {
		t.Errorf("the gallery has %q, or Ben has a map", got)
	}
	r.do(http.MethodDelete, path, "", ada...).expect(t, http.StatusNoContent)
	r.get(path).expect(t, http.StatusNotFound)

	second := r.saveMap("", drawing("Second"), ada...)
	r.get("/api/profile/export", ada...).expect(t, http.StatusOK, second.ID, `name: Second\n`)
	r.do(http.MethodDelete, "/api/profile", "", ada...).expect(t, http.StatusOK)
	r.get("/api/maps/"+second.ID).expect(t, http.StatusNotFound)
}

func TestAHeldMapIsOnlyItsAuthorsUntilItIsApproved(t *testing.T) {
	r, ada := start(t, app.Config{MapUploads: gallery.Approval}), asAuthor("A")
	held := r.saveMap("?publish=true", drawing("Secret"), ada...)
	r.get("/api/maps/"+held.ID, ada...).expect(t, http.StatusOK, `"held":true`)
	for _, suffix := range []string{"", ".txt", ".png"} {
		r.get("/api/maps/"+held.ID+suffix).expect(t, http.StatusForbidden, "approval")
	}
	r.do(http.MethodPost, "/api/rooms", `{"map": "`+held.ID+`"}`, ada...).expect(t, http.StatusBadRequest, "approval")
	if strings.Contains(r.get("/m/"+held.ID).body, "Secret") || r.listedMaps("?show=gallery") != nil {
		t.Error("its link preview or the gallery shows it")
	}

	r.get("/api/admin/maps?state=held", asAdmin...).expect(t, http.StatusOK, held.ID)
	r.get("/api/admin/maps/"+held.ID+"/picture", asAdmin...).expect(t, http.StatusOK, "PNG")
	r.do(http.MethodPost, "/api/admin/maps/"+held.ID+"/approve", "", asAdmin...).expect(t, http.StatusNoContent)
	r.get("/api/maps?show=gallery").expect(t, http.StatusOK, held.ID)
	r.create(`{"map": "` + held.ID + `"}`)
	eventually(t, "the audit log has it", func() bool { return strings.Contains(r.get("/api/admin/audit", asAdmin...).body, "approve-map") })
}

func TestWithUploadsOffADrawingCanStillBeTriedAloneAndInNoList(t *testing.T) {
	r := start(t, app.Config{MapUploads: gallery.Off})
	r.do(http.MethodPost, "/api/maps", drawing("A")).expect(t, http.StatusForbidden, "no new maps")
	r.do(http.MethodPost, "/api/maps/try?bots=99", drawing("A")).expect(t, http.StatusBadRequest, "bots")
	opened := r.do(http.MethodPost, "/api/maps/try?bots=3&public=true", drawing("A")).expect(t, http.StatusCreated)
	code := decode[api.RoomCreated](t, opened).Code
	if first, second := r.join(protocol.Hello{Code: code}), r.join(protocol.Hello{Code: code}); first.welcome == nil || second.goodbye == nil {
		t.Errorf("the first visitor got %+v, and the second %+v", first, second)
	}
	if listed := r.get("/api/rooms").body; strings.Contains(listed, code) || len(r.listedMaps("")) != len(arena.BuiltIns) {
		t.Errorf("it is in a list: %s", listed)
	}
}

func TestAReportedMapReachesTheOperatorOnceAndABannedAuthorSavesNoMore(t *testing.T) {
	r, ada, ben := start(t, app.Config{}), asAuthor("A"), asAuthor("B")
	rude := r.saveMap("?publish=true", drawing("Rude"), ada...)
	for range 2 {
		r.do(http.MethodPost, "/api/maps/"+rude.ID+"/report", `{"reason": "look at it"}`, ben...).expect(t, http.StatusNoContent)
	}
	open := decode[struct{ Items []store.Report }](t, r.get("/api/admin/reports", asAdmin...)).Items
	if len(open) != 1 || open[0].Map != rude.ID || open[0].About != "Rude" {
		t.Fatalf("the reports are %+v", open)
	}
	r.do(http.MethodDelete, "/api/admin/maps/"+rude.ID, "", asAdmin...).expect(t, http.StatusNoContent)
	r.get("/api/admin/reports", asAdmin...).expect(t, http.StatusOK, `"open":0`)
	r.do(http.MethodPost, "/api/admin/bans", `{"profile": "`+open[0].Profile+`"}`, asAdmin...).expect(t, http.StatusOK)
	r.do(http.MethodPost, "/api/maps", drawing("Rude"), ada...).expect(t, http.StatusForbidden, "banned")
}

func TestTheDailyGardenChangesAtMidnightAndItsBoardIsExportedAndModerated(t *testing.T) {
	r, ada := start(t, app.Config{}), asAuthor("A")
	first := decode[api.Daily](t, r.get("/api/daily").expect(t, http.StatusOK))
	tried := decode[api.DailyTry](t, r.do(http.MethodPost, "/api/daily", `{"bots": 0}`).expect(t, http.StatusCreated))
	r.join(protocol.Hello{Code: tried.Code})
	played := decode[room.Details](t, r.get("/api/admin/rooms/"+tried.Code, asAdmin...))
	if tried.Day != first.Day || len(played.Players) != first.Bots+1 || played.Map.Width != first.Map.Width {
		t.Errorf("a try of %+v is %+v", first, played)
	}

	r.advance(time.UnixMilli(first.EndsAt).Sub(r.Web.Now()))
	if next := decode[api.Daily](t, r.get("/api/daily")); next.Day == first.Day || slices.Equal(next.Map.Rows, first.Map.Rows) {
		t.Errorf("the next day has %+v", next)
	}
	r.get("/api/daily?day=2999-01-01").expect(t, http.StatusNotFound)
	r.get("/api/daily?day=soon").expect(t, http.StatusBadRequest, "soon")

	key := store.KeyOf("1." + strings.Repeat("A", 26))
	r.Store.Results.Record(store.Entry{Key: key, Name: "Ada", Daily: first.Day, Result: store.Result{Round: "UNRECORDED", Finished: true, Score: 41}})
	board := func() api.Daily { return decode[api.Daily](t, r.get("/api/daily?day="+first.Day, ada...)) }
	eventually(t, "it is on the board", func() bool { return board().You != nil })
	if got := board(); *got.You != (api.DailyEntry{Rank: 1, Name: "Ada", Score: 41}) || !slices.Equal(got.Map.Rows, first.Map.Rows) {
		t.Errorf("the earlier day has %+v", got)
	}
	r.get("/api/profile/export", ada...).expect(t, http.StatusOK, first.Day)
	r.get("/api/admin/daily?day="+first.Day, asAdmin...).expect(t, http.StatusOK, key.ProfileID())
	for _, status := range []int{http.StatusNoContent, http.StatusNotFound} {
		r.do(http.MethodDelete, "/api/admin/daily/"+first.Day+"/"+key.ProfileID(), "", asAdmin...).expect(t, status)
	}
}
