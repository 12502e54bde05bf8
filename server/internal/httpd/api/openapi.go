package api

import (
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/openapi"
	"glimwick/server/internal/service/webhook"
	"glimwick/shared/protocol"
)

// mountOpenAPI serves the description of every route. It is made for the first request, by when all are mounted.
func mountOpenAPI(e *httpd.Router) {
	d := e.Description
	d.Webhook("round.finished", "A round has finished.", webhook.Message[webhook.Finished]{})
	d.Webhook("cup.finished", "A cup has finished.", webhook.Message[webhook.Finished]{})
	d.Webhook("tournament.finished", "A tournament has finished.", webhook.Message[webhook.Finished]{})
	d.Webhook("report.made", "A player has reported another.", webhook.Message[webhook.Reported]{})
	d.Webhook("test", "The operator has asked for a test.", webhook.Message[struct{}]{})

	document := sync.OnceValues(d.JSON)
	e.Match(httpd.Reading, "/api/openapi.json", func(c echo.Context) error {
		body, err := document()
		if err != nil {
			return err
		}
		return c.JSONBlob(http.StatusOK, body)
	}).Doc("Returns this description.", openapi.Schema{"type": "object"})
}

// settingsSchema describes the body of POST /api/rooms, from the table of room options.
func settingsSchema() openapi.Schema {
	properties := map[string]openapi.Schema{"rules": {"type": "array", "items": openapi.Schema{"type": "string"}}}
	properties["reserveHours"] = openapi.Schema{"type": "integer", "minimum": 0, "maximum": maxReserveHours}
	properties["startsAt"] = openapi.Schema{"type": "string", "format": "date-time"}
	for _, option := range protocol.Options {
		field := option.Field(new(protocol.Settings))
		_, isNumber := field.(*int)
		_, isSwitch := field.(*bool)
		switch {
		case option.Choices != nil:
			properties[option.Name] = openapi.Schema{"type": "string", "enum": option.Choices}
		case isNumber:
			properties[option.Name] = openapi.Schema{"type": "integer", "minimum": option.Min, "maximum": option.Max}
		case isSwitch && option.Name != "password":
			properties[option.Name] = openapi.Schema{"type": "boolean"}
		default:
			properties[option.Name] = openapi.Schema{"type": "string"}
		}
	}
	return openapi.Schema{"type": "object", "properties": properties, "description": "The room's options. The chosen game may add its own."}
}
