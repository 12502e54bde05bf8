// Package openapi makes the OpenAPI 3.1 description of the HTTP API. Each route is described where it is mounted,
// by a sentence and a value of the Go type that it sends, from which its schema follows.
package openapi

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Media stands for a body that is not JSON, and is its media type.
type Media string

// Operation is one route. Its methods fill in its description, and return it for the next.
type Operation struct {
	Method string
	// Path is as Echo has it, with :name for a parameter.
	Path string
	// Admin is true if it needs the operator's credentials.
	Admin bool

	summary  string
	page     bool
	status   int
	reply    any
	also     map[int]any
	body     any
	query    [][2]string
	variants []*Operation
}

// Doc gives the route's summary, and its reply: a value of the type that is sent as JSON, a Media, or nil for status 204.
func (o *Operation) Doc(summary string, reply any) *Operation {
	o.summary, o.reply = summary, reply
	return o
}

// Status gives the status of success, where that is not 200, or 204 with no reply.
func (o *Operation) Status(status int) *Operation {
	o.status = status
	return o
}

// Also adds another status whose reply is no ordinary refusal.
func (o *Operation) Also(status int, reply any) *Operation {
	if o.also == nil {
		o.also = map[int]any{}
	}
	o.also[status] = reply
	return o
}

// Body gives the request's body: a value of the type that it is read into, a Media or a Schema. None of its fields is marked as required.
func (o *Operation) Body(body any) *Operation {
	o.body = body
	return o
}

// Query adds an optional parameter.
func (o *Operation) Query(name, description string) *Operation {
	o.query = append(o.query, [2]string{name, description})
	return o
}

// Suffix describes what the route sends when its path has a suffix, such as ".csv".
func (o *Operation) Suffix(suffix, summary string, reply Media) *Operation {
	o.variants = append(o.variants, &Operation{Method: o.Method, Path: o.Path + suffix, Admin: o.Admin, summary: summary, reply: reply})
	return o
}

// Page marks a route that serves HTML to people, and so is no part of the API.
func (o *Operation) Page() { o.page = true }

// IsPage reports whether Page has been called.
func (o *Operation) IsPage() bool { return o.page }

// Description gathers a server's operations.
type Description struct {
	// Error is a value of the type that every refusal has.
	Error any
	// BasePath ends with a slash.
	BasePath   string
	Operations []*Operation
	// NeedsPassword reports whether a route is closed because the server is private.
	NeedsPassword func(path string) bool
	webhooks      map[string]*Operation
}

// Webhook describes a request that the server makes.
func (d *Description) Webhook(name, summary string, body any) {
	if d.webhooks == nil {
		d.webhooks = map[string]*Operation{}
	}
	d.webhooks[name] = &Operation{summary: summary, body: body}
}

type object = map[string]any

var pathParameter = regexp.MustCompile(`:(\w+)`)

// JSON returns the document. It has the operations that have a summary.
func (d *Description) JSON() ([]byte, error) {
	schemas, paths, webhooks := newSchemas(), map[string]object{}, object{}
	refusal := object{"description": "A refusal, whose status fits its cause.", "content": schemas.content(d.Error, sent)}
	for _, route := range d.Operations {
		for _, o := range append([]*Operation{route}, route.variants...) {
			if o.summary == "" {
				continue
			}
			path := pathParameter.ReplaceAllString(o.Path, "{$1}")
			if paths[path] == nil {
				paths[path] = object{}
			}
			described := o.describe(schemas)
			if d.NeedsPassword(route.Path) {
				described["security"] = []object{{"serverPassword": []string{}}, {"adminToken": []string{}}}
			}
			paths[path][strings.ToLower(o.Method)] = described
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.webhooks)) {
		o := d.webhooks[name]
		webhooks[name] = object{"post": object{
			"summary": o.summary, "requestBody": object{"content": schemas.content(o.body, sent)},
			"responses": object{"2XX": object{"description": "Accepted. After any other answer it is sent again."}},
		}}
	}
	return json.MarshalIndent(object{
		"openapi": "3.1.0",
		"info": object{
			"title": "Glimwick", "version": "1",
			"description": "Times are Unix milliseconds unless they are text. A later release may add fields to any object.",
		},
		"servers": []object{{"url": cmp.Or(strings.TrimSuffix(d.BasePath, "/"), "/")}},
		"paths":   paths, "webhooks": webhooks,
		"components": object{
			"schemas": schemas.named, "responses": object{"Refusal": refusal},
			"securitySchemes": object{
				"adminToken": object{"type": "http", "scheme": "bearer"},
				"serverPassword": object{
					"type": "apiKey", "in": "header", "name": "Glimwick-Password",
					"description": "A private server's password, in UTF-8 or percent-encoded, or its invite key. A public server needs none.",
				},
			},
		},
	}, "", "  ")
}

func (o *Operation) describe(schemas *schemas) object {
	status := cmp.Or(o.status, http.StatusOK)
	if o.status == 0 && o.reply == nil {
		status = http.StatusNoContent
	}
	replies := map[int]any{status: o.reply}
	maps.Copy(replies, o.also)
	responses := object{"default": object{"$ref": "#/components/responses/Refusal"}}
	for _, status := range slices.Sorted(maps.Keys(replies)) {
		response := object{"description": http.StatusText(status)}
		if reply := replies[status]; reply != nil {
			response["content"] = schemas.content(reply, sent)
		}
		responses[strconv.Itoa(status)] = response
	}
	described := object{"operationId": o.id(), "summary": o.summary, "tags": []string{"open"}, "responses": responses}
	if o.Admin {
		described["tags"], described["security"] = []string{"admin"}, []object{{"adminToken": []string{}}}
	}
	if o.body != nil {
		described["requestBody"] = object{"content": schemas.content(o.body, received)}
	}
	var parameters []object
	for _, found := range pathParameter.FindAllStringSubmatch(o.Path, -1) {
		parameters = append(parameters, object{"in": "path", "name": found[1], "required": true, "schema": Schema{"type": "string"}})
	}
	for _, q := range o.query {
		parameters = append(parameters, object{"in": "query", "name": q[0], "description": q[1], "schema": Schema{"type": "string"}})
	}
	if parameters != nil {
		described["parameters"] = parameters
	}
	return described
}

var word = regexp.MustCompile(`\w+`)

// id is what generated clients name the method: GET /api/rooms/:code is getRoomsCode.
func (o *Operation) id() string {
	words := word.FindAllString(strings.TrimPrefix(o.Path, "/api"), -1)
	for i, w := range words {
		words[i] = capitalised(w)
	}
	return strings.ToLower(o.Method) + strings.Join(words, "")
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
