package site_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"
	"time"

	"github.com/fleplay/fleplay/server/site"
)

// BenchmarkRatioServe downloads a script and an engine over loopback, in turn with the standard file server.
func BenchmarkRatioServe(b *testing.B) {
	for name, size := range map[string]int{"10KB": 10 << 10, "1MB": 1 << 20} {
		b.Run(name, func(b *testing.B) {
			content := &fstest.MapFile{Data: make([]byte, size)}
			files := fstest.MapFS{"index.html": {}, "assets/a.js": content, "assets/a.js.br": content}
			ours, standard := httptest.NewServer(load(b, files, site.Settings{})), httptest.NewServer(http.FileServerFS(files))
			defer ours.Close()
			defer standard.Close()
			var spent, baseline time.Duration
			for b.Loop() {
				spent += download(b, ours)
				baseline += download(b, standard)
			}
			b.ReportMetric(float64(spent)/float64(baseline), "x-http.FileServer")
		})
	}
}

func download(b *testing.B, from *httptest.Server) time.Duration {
	request, err := http.NewRequestWithContext(b.Context(), http.MethodGet, from.URL+"/assets/a.js", nil)
	if err != nil {
		b.Fatal(err)
	}
	request.Header.Set("Accept-Encoding", "gzip, deflate, br, zstd")
	start := time.Now()
	response, err := from.Client().Do(request)
	if err != nil {
		b.Fatal(err)
	}
	defer response.Body.Close()
	if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
		b.Fatal(response.Status, err)
	}
	return time.Since(start)
}
