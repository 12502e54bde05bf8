package httpd_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/labstack/echo/v4"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd/openapi"
)

var described struct {
	once sync.Once
	doc  *openapi3.T
	err  error
	// shapes has, for each of the document's paths, what the paths of its requests match.
	shapes map[string]*regexp.Regexp
}

// description is what a server answers at /api/openapi.json, with every object closed, so that a field which it lacks is an error.
func description(t *testing.T) *openapi3.T {
	t.Helper()
	described.once.Do(func() {
		reply := httptest.NewRecorder()
		unserved(t, adminToken).Web.Echo.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/api/openapi.json", nil))
		closed := strings.ReplaceAll(reply.Body.String(), `"properties": {`, `"additionalProperties": false, "properties": {`)
		described.doc, described.err = openapi3.NewLoader().LoadFromData([]byte(closed))
		if described.err != nil {
			return
		}
		described.shapes = map[string]*regexp.Regexp{}
		for path := range described.doc.Paths.Map() {
			described.shapes[path] = regexp.MustCompile("^" + placeholder.ReplaceAllString(regexp.QuoteMeta(path), "[^/]+") + "$")
		}
	})
	if described.err != nil {
		t.Fatal(described.err)
	}
	return described.doc
}

// suffix is what follows a parameter, as in {id}.csv.
var suffix = regexp.MustCompile(`\}\.\w+$`)

var placeholder = regexp.MustCompile(`\\?\{(\w+)\\?\}`)

// misfit returns how a reply differs from its description. It has nothing to say of a route that has none.
func misfit(t *testing.T, request *http.Request, response *http.Response, body []byte) error {
	doc, found := description(t), ""
	for path, shape := range described.shapes {
		if len(path) > len(found) && shape.MatchString(request.URL.Path) { // the longer has the suffix
			found = path
		}
	}
	if found == "" || doc.Paths.Value(found).GetOperation(request.Method) == nil {
		return nil
	}
	route := &routers.Route{Spec: doc, Path: found, Method: request.Method, Operation: doc.Paths.Value(found).GetOperation(request.Method)}
	return openapi3filter.ValidateResponse(t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
		Status:                 response.StatusCode, Header: response.Header, Body: io.NopCloser(bytes.NewReader(body)),
	})
}

// checkAgainstOpenAPI sees every reply that the tests of this package get.
func checkAgainstOpenAPI(t *testing.T, request *http.Request, response *http.Response, body []byte) {
	t.Helper()
	partial := slices.Contains([]int{http.StatusPartialContent, http.StatusRequestedRangeNotSatisfiable}, response.StatusCode)
	if err := misfit(t, request, response, body); err != nil && !partial {
		t.Errorf("%s %s answered %d, against the OpenAPI description: %.900v", request.Method, request.URL.Path, response.StatusCode, err)
	}
}

// undescribed returns the routes that the description lacks, and what it has that is no route.
func undescribed(s *app.App, doc *openapi3.T) (missing, surplus []string) {
	for path, item := range doc.Paths.Map() {
		for method := range item.Operations() {
			surplus = append(surplus, method+" "+placeholder.ReplaceAllString(suffix.ReplaceAllString(path, "}"), ":$1"))
		}
	}
	operations := slices.Clone(surplus)
	for _, route := range s.Web.Echo.Routes() {
		name := strings.Replace(route.Method, http.MethodHead, http.MethodGet, 1) + " " + route.Path
		surplus = slices.DeleteFunc(surplus, func(other string) bool { return other == name })
		_, isFile := bundle[strings.TrimPrefix(route.Path, "/")]
		isPage := slices.ContainsFunc(s.Web.Routes.Description.Operations, func(o *openapi.Operation) bool { return o.IsPage() && o.Method+" "+o.Path == name })
		if !isFile && !isPage && route.Method != echo.RouteNotFound && !strings.HasPrefix(route.Path, "/debug/") && !slices.Contains(operations, name) {
			missing = append(missing, name)
		}
	}
	return missing, surplus
}

func TestTheOpenAPIDescriptionIsValidAndHasEveryRouteAndNoOther(t *testing.T) {
	s, doc := unserved(t, adminToken), description(t)
	if err := doc.Validate(t.Context()); err != nil {
		t.Error(err)
	}
	if missing, surplus := undescribed(s, doc); missing != nil || len(surplus) > 0 {
		t.Errorf("mount %q on web.Routes, with Doc or Page; and %q are described, but are no routes", missing, surplus)
	}
	for _, o := range s.Web.Routes.Description.Operations {
		if open := slices.Contains(openRoutes, o.Method+" "+o.Path); o.Admin == open {
			t.Errorf("%s %s is open: %v, and is described as the operator's: %v", o.Method, o.Path, open, o.Admin)
		}
	}
	s.Web.Routes.GET("/api/forgotten", func(echo.Context) error { return nil })
	if missing, _ := undescribed(s, doc); !slices.Contains(missing, "GET /api/forgotten") {
		t.Errorf("a route with no description went unnoticed among %q", missing)
	}
}

func TestAReplyThatDiffersFromItsDescriptionIsNoticed(t *testing.T) {
	request := httptest.NewRequest(http.MethodGet, "/api/rooms/CDFHJK", nil)
	response := &http.Response{StatusCode: http.StatusOK, Header: headerOf([]string{"Content-Type", "application/json"})}
	for body, fits := range map[string]bool{`{"exists": true}`: true, `{}`: false, `{"exists": 1}`: false, `{"exists": true, "more": 1}`: false} {
		if err := misfit(t, request, response, []byte(body)); (err == nil) != fits {
			t.Errorf("%s gave %v", body, err)
		}
	}
}

// The other tests' replies are checked as they come. This one makes sure that no list or report is left out.
func TestEveryPlainGETFitsItsDescription(t *testing.T) {
	r := start(t, app.Config{})
	r.create(`{"public": true}`)
	for path, item := range description(t).Paths.Map() {
		if item.Get != nil && !strings.Contains(path, "{") && path != "/ws" {
			r.get(path+"?lang=de", asAdmin...).expect(t, http.StatusOK)
		}
	}
}
