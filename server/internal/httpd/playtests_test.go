package httpd_test

import (
	"net/http"
	"strings"
	"testing"

	"glimwick/server/internal/app"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/httpd/api"
)

func TestAMapThatCannotBeTestedIsRefusedWithItsFaults(t *testing.T) {
	r := start(t, app.Config{})
	pond := arena.BuiltInMap("lily-pond").Draft()
	pond.Rows[2] = "#?" + pond.Rows[2][2:]
	bad := decode[api.BadMap](t, r.do("POST", "/api/maps/test", pond.String()).expect(t, http.StatusBadRequest, "Line 6, column 2"))
	if f := bad.Faults[0]; len(bad.Faults) != 1 || f.Line != 6 || f.Column != 2 || f.Col != 1 || f.Row != 2 || f.Cause != "unknown-sign" || len(f.Parts) == 0 {
		t.Errorf("got %+v", bad)
	}
	r.do("POST", "/api/maps/test", "").expect(t, http.StatusBadRequest, "not a map")
	r.do("POST", "/api/maps/test", strings.Repeat("#", arena.MaxTextBytes+1)).expect(t, http.StatusRequestEntityTooLarge, "too long")
}
