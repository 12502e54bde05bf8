package api

import (
	"net/http"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/language"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/script"
)

// translations serves those that house rules carry. A page asks once for each rule and language, so a room never sends them.
type translations struct{ scripts *script.Library }

func (t translations) mount(e *httpd.Router) {
	e.Match(httpd.Reading, "/api/rules/translations", t.send).
		Doc("Returns a script's translations, by their English.", map[string]string{}).Query("script", "A message's script.").Query("lang", "A language tag.")
}

func (t translations) send(c echo.Context) error {
	wanted, err := language.Parse(c.QueryParam("lang"))
	if err != nil {
		return refusal.New(http.StatusBadRequest, "{typed} is no language tag, such as de or pt-BR.", "typed", refusal.Quote(c.QueryParam("lang")))
	}
	return c.JSON(http.StatusOK, t.scripts.Translations(c.QueryParam("script"), wanted))
}
