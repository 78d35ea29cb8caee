package site_test

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/andybalholm/brotli"

	"github.com/fleplay/fleplay/server/site"
)

const page = `<meta name="fleplay-public-url" content=""><meta name="fleplay-static" content="">`

func built() fstest.MapFS {
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		".gitkeep":                "",
		"index.html":              page,
		"index.html.br":           "compressed before the settings were known",
		"workshop.html":           "workshop",
		"post/index.html":         "post",
		"fle-playground.js":       "script",
		"fle-playground.js.gz":    "script as gzip",
		"lessons/first.fle":       "servers 1-3",
		"assets/engine-1.wasm":    "engine",
		"assets/engine-1.wasm.br": "engine as Brotli",
		"assets/engine-1.wasm.gz": "engine as gzip",
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

func load(t testing.TB, files fstest.MapFS, settings site.Settings) *site.Site {
	t.Helper()
	loaded, err := site.Load(files, settings)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func get(handler http.Handler, target string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, target, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

func TestAFreshCloneHasNoPage(t *testing.T) {
	if _, err := site.Load(fstest.MapFS{".gitkeep": {}}, site.Settings{}); !errors.Is(err, site.ErrNotBuilt) {
		t.Errorf("got %v, want ErrNotBuilt", err)
	}
}

func TestTypesAndCaching(t *testing.T) {
	handler := load(t, built(), site.Settings{})
	for _, test := range []struct{ target, body, contentType, cacheControl string }{
		{"/", page, "text/html; charset=utf-8", "no-cache"},
		{"/index.html", page, "text/html; charset=utf-8", "no-cache"},
		{"/workshop?x=1", "workshop", "text/html; charset=utf-8", "no-cache"},
		{"/post/", "post", "text/html; charset=utf-8", "no-cache"},
		{"/fle-playground.js", "script", "text/javascript; charset=utf-8", "no-cache"},
		{"/lessons/first.fle", "servers 1-3", "text/plain; charset=utf-8", "no-cache"},
		{"/assets/engine-1.wasm", "engine", "application/wasm", "public, max-age=31536000, immutable"},
	} {
		response := get(handler, test.target)
		if response.Code != http.StatusOK || response.Body.String() != test.body {
			t.Errorf("%s: got %d %q, want %q", test.target, response.Code, response.Body, test.body)
		}
		for name, want := range map[string]string{
			"Content-Type": test.contentType, "Cache-Control": test.cacheControl,
			"Vary": "Accept-Encoding", "Access-Control-Allow-Origin": "*",
		} {
			if got := response.Header().Get(name); got != want {
				t.Errorf("%s: %s is %q, want %q", test.target, name, got, want)
			}
		}
	}
}

func TestTheSmallestAcceptedCopyIsSent(t *testing.T) {
	handler := load(t, built(), site.Settings{})
	for _, test := range []struct{ target, accept, encoding, body string }{
		{"/assets/engine-1.wasm", "gzip, deflate, br, zstd", "br", "engine as Brotli"},
		{"/assets/engine-1.wasm", "gzip, deflate", "gzip", "engine as gzip"},
		{"/assets/engine-1.wasm", "br;q=0, GZIP ; q=0.5", "gzip", "engine as gzip"},
		{"/assets/engine-1.wasm", "identity", "", "engine"},
		{"/fle-playground.js", "br, gzip", "gzip", "script as gzip"},
		{"/lessons/first.fle", "br, gzip", "", "servers 1-3"},
	} {
		response := get(handler, test.target, "Accept-Encoding", test.accept)
		header := response.Header()
		if header.Get("Content-Encoding") != test.encoding || response.Body.String() != test.body || header.Get("Content-Length") != strconv.Itoa(len(test.body)) {
			t.Errorf("%+v: got %q with %v", test, response.Body, header)
		}
	}
}

func TestAnUnchangedFileIsNotSentAgain(t *testing.T) {
	files := built()
	handler := load(t, files, site.Settings{})
	etag := get(handler, "/fle-playground.js").Header().Get("ETag")
	if got := get(handler, "/fle-playground.js", "If-None-Match", etag).Code; got != http.StatusNotModified {
		t.Errorf("the same file: got %d", got)
	}
	if got := get(handler, "/fle-playground.js", "If-None-Match", etag, "Accept-Encoding", "gzip").Code; got != http.StatusOK {
		t.Errorf("another encoding: got %d", got)
	}
	files["fle-playground.js"].Data = []byte("SCRIPT")
	if got := get(load(t, files, site.Settings{}), "/fle-playground.js", "If-None-Match", etag).Code; got != http.StatusOK {
		t.Errorf("the next release: got %d", got)
	}
}

func TestRedirectsStayRelative(t *testing.T) {
	handler := load(t, built(), site.Settings{})
	for target, want := range map[string]string{"/workshop/?x=1": "../workshop?x=1", "/post": "post/"} {
		if response := get(handler, target); response.Code != http.StatusFound || response.Header().Get("Location") != want {
			t.Errorf("%s: got %d to %q, want %q", target, response.Code, response.Header().Get("Location"), want)
		}
	}
}

func TestOnlyTheSitesFilesAreServed(t *testing.T) {
	handler := load(t, built(), site.Settings{})
	for _, target := range []string{"/assets/", "/assets/engine-0.wasm", "/.gitkeep", "/../go.mod", "/nothing"} {
		if response := get(handler, target); response.Code != http.StatusNotFound || response.Header().Get("Cache-Control") != "" {
			t.Errorf("%s: got %d with %v", target, response.Code, response.Header())
		}
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/", nil))
	if response.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST: got %d", response.Code)
	}
}

func TestSettingsReachEveryCopyOfAPageAsText(t *testing.T) {
	publicURL, err := site.ParsePublicURL(`https://example.com/a&b$1"><i>`)
	if err != nil {
		t.Fatal(err)
	}
	handler := load(t, built(), site.Settings{PublicURL: publicURL, Static: true})
	unzipped, err := gzip.NewReader(get(handler, "/", "Accept-Encoding", "gzip").Body)
	if err != nil {
		t.Fatal(err)
	}
	const want = `<meta name="fleplay-public-url" content="https://example.com/a&amp;b$1%22%3E%3Ci%3E/"><meta name="fleplay-static" content="true">`
	for name, body := range map[string]io.Reader{
		"plain": get(handler, "/").Body, "gzip": unzipped, "br": brotli.NewReader(get(handler, "/", "Accept-Encoding", "br").Body),
	} {
		if got, err := io.ReadAll(body); err != nil || string(got) != want {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestParsePublicURL(t *testing.T) {
	for text, want := range map[string]string{
		"https://example.com":                    "https://example.com/",
		"HTTPS://example.com:8443/fleplay\r\n":   "https://example.com:8443/fleplay/",
		"https://example.com/fleplay//":          "https://example.com/fleplay/",
		"https://example.com/fleplay/index.html": "https://example.com/fleplay/",
		"https://example.com/index.html":         "https://example.com/",
		"http://[::1]:8080/选举":                   "http://[::1]:8080/%E9%80%89%E4%B8%BE/",
	} {
		if got, err := site.ParsePublicURL(text); err != nil || got.String() != want || !strings.HasPrefix(got.Path, "/") {
			t.Errorf("%q: got %v, %v, want %s", text, got, err, want)
		}
	}
	for text, cause := range map[string]string{
		"example.com/fleplay":          "whole address",
		"javascript:alert(1)":          "whole address",
		"https://":                     "whole address",
		"https://me:word@example.com/": "password",
		"https://example.com/?a":       "without ?",
		"https://example.com/#a":       "without ?",
	} {
		if _, err := site.ParsePublicURL(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want an error about %q", text, err, cause)
		}
	}
}
