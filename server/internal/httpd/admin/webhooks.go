package admin

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/service/webhook"
)

// webhooks lists the receivers and their deliveries, and sends tests. No route can set an address.
type webhooks struct{ service *webhook.Service }

func (w webhooks) list(c echo.Context) error {
	statuses, err := w.service.Statuses(c.Request().Context(), pageSize)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, statuses)
}

func (w webhooks) test(c echo.Context) (outcome, error) {
	receiver, err := w.service.Test(c.Request().Context(), c.Param("id"))
	if errors.Is(err, webhook.ErrNoSuchReceiver) {
		err = refusal.New(http.StatusNotFound, "This server has no webhook with the id {id}.", "id", refusal.Quote(c.Param("id")))
	}
	return outcome{subject: receiver.Origin, detail: "receiver " + receiver.ID}, err
}
