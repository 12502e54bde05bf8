package httpd

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd/openapi"
)

// Router mounts routes as Echo does, and returns the operation of each, by which it is described in the same line.
type Router struct {
	// Description has the routes of this router and of all its groups.
	Description *openapi.Description

	echo interface {
		Match(methods []string, path string, handler echo.HandlerFunc, middleware ...echo.MiddlewareFunc) []*echo.Route
		Group(prefix string, middleware ...echo.MiddlewareFunc) *echo.Group
	}
	admin bool
}

// Group returns a router for the paths below a prefix.
func (r *Router) Group(prefix string, middleware ...echo.MiddlewareFunc) *Router {
	return &Router{r.Description, r.echo.Group(prefix, middleware...), r.admin}
}

// ForAdmin returns a router whose routes are described as needing the operator's credentials. It guards nothing.
func (r *Router) ForAdmin() *Router { return &Router{r.Description, r.echo, true} }

// Match mounts a route for several methods, of which the first is described.
func (r *Router) Match(methods []string, path string, handler echo.HandlerFunc, middleware ...echo.MiddlewareFunc) *openapi.Operation {
	route := r.echo.Match(methods, path, handler, middleware...)[0]
	operation := &openapi.Operation{Method: route.Method, Path: route.Path, Admin: r.admin}
	r.Description.Operations = append(r.Description.Operations, operation)
	return operation
}

// GET mounts a route.
func (r *Router) GET(path string, handler echo.HandlerFunc, middleware ...echo.MiddlewareFunc) *openapi.Operation {
	return r.Match([]string{http.MethodGet}, path, handler, middleware...)
}

// POST mounts a route.
func (r *Router) POST(path string, handler echo.HandlerFunc, middleware ...echo.MiddlewareFunc) *openapi.Operation {
	return r.Match([]string{http.MethodPost}, path, handler, middleware...)
}

// PUT mounts a route.
func (r *Router) PUT(path string, handler echo.HandlerFunc, middleware ...echo.MiddlewareFunc) *openapi.Operation {
	return r.Match([]string{http.MethodPut}, path, handler, middleware...)
}

// PATCH mounts a route.
func (r *Router) PATCH(path string, handler echo.HandlerFunc, middleware ...echo.MiddlewareFunc) *openapi.Operation {
	return r.Match([]string{http.MethodPatch}, path, handler, middleware...)
}

// DELETE mounts a route.
func (r *Router) DELETE(path string, handler echo.HandlerFunc, middleware ...echo.MiddlewareFunc) *openapi.Operation {
	return r.Match([]string{http.MethodDelete}, path, handler, middleware...)
}
