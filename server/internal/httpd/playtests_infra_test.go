//go:build infra

package httpd_test

import (
	"net/http"
	"testing"

	"glimwick/server/internal/app"
	"glimwick/server/internal/service/playtest"
)

// A whole playtest takes some seconds of a core, which is why this is not among the quick tests.
func TestAPlaytestIsAnsweredWithItsReportUnderTheNameThatWasSent(t *testing.T) {
	r := start(t, app.Config{})
	for _, name := range []string{"First", "Renamed"} {
		got := decode[playtest.Report](t, r.do(http.MethodPost, "/api/maps/test", drawing(name)).expect(t, http.StatusOK))
		if got.Name != name || got.Rounds == 0 || len(got.Heat) != got.Width*got.Height || len(got.Starts) == 0 || len(got.Findings) == 0 {
			t.Errorf("%s got %+v", name, got)
		}
	}
}
