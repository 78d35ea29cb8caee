package site

import (
	"cmp"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

// ServeHTTP answers with a file, or with its compressed copy. /NAME is also the page NAME.html.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	// The files are public, and embeds on other sites fetch them.
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Cross-Origin-Resource-Policy", "cross-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "only GET and HEAD are allowed here", http.StatusMethodNotAllowed)
		return
	}
	wanted := strings.TrimPrefix(r.URL.Path, "/")
	if name, ok := s.firstOf(wanted, wanted+".html", wanted+indexPage); ok {
		s.serveFile(w, r, name)
	} else if _, ok := s.firstOf(strings.TrimSuffix(wanted, "/") + ".html"); ok {
		redirect(w, r, "../"+path.Base(wanted))
	} else if _, ok := s.firstOf(wanted + "/" + indexPage); ok {
		redirect(w, r, path.Base(wanted)+"/")
	} else {
		http.NotFound(w, r)
	}
}

func (s *Site) firstOf(names ...string) (string, bool) {
	for _, name := range names {
		if _, ok := s.files[name]; ok {
			return name, true
		}
	}
	return "", false
}

// redirect keeps target relative, unlike http.Redirect, because a proxy may have cut the path.
func redirect(w http.ResponseWriter, r *http.Request, target string) {
	if r.URL.RawQuery != "" {
		target += "?" + r.URL.RawQuery
	}
	w.Header().Set("Location", target)
	w.WriteHeader(http.StatusFound)
}

func (s *Site) serveFile(w http.ResponseWriter, r *http.Request, name string) {
	chosen, contentEncoding := s.smallestAccepted(name, r.Header.Get("Accept-Encoding"))
	content, err := chosen.open()
	if err != nil {
		http.Error(w, "the file cannot be read", http.StatusInternalServerError)
		return
	}
	defer content.Close()

	header := w.Header()
	header.Set("Content-Type", cmp.Or(contentTypes[path.Ext(name)], mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
	header.Set("Vary", "Accept-Encoding")
	if contentEncoding != "" {
		header.Set("Content-Encoding", contentEncoding)
		header.Set("Content-Length", strconv.FormatInt(chosen.size, 10))
	}
	if chosen.etag == "" {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	} else {
		header.Set("Cache-Control", "no-cache")
		header.Set("ETag", chosen.etag)
	}
	http.ServeContent(w, r, name, time.Time{}, content)
}

// contentTypes holds the types that the system's table lacks, or must not be trusted with.
var contentTypes = map[string]string{
	".fle":  "text/plain; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".wasm": "application/wasm",
}

func (s *Site) smallestAccepted(name, acceptEncoding string) (chosen file, contentEncoding string) {
	for _, coding := range encodings {
		if compressed, ok := s.files[name+coding.suffix]; ok && coding.acceptedBy(acceptEncoding) {
			return compressed, coding.name
		}
	}
	return s.files[name], ""
}
