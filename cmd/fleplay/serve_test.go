package main

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

// usePage stands a small page in for web/dist, which is empty on a fresh clone.
func usePage(t *testing.T) {
	const html = `<meta name="fleplay-public-url" content=""><meta name="fleplay-static" content="">`
	useFiles(t, fstest.MapFS{"index.html": {Data: []byte(html)}, "workshop.html": {Data: []byte(html)}})
}

func useFiles(t *testing.T, files fs.FS) {
	embedded := embeddedPage
	embeddedPage = func() (fs.FS, error) { return files, nil }
	t.Cleanup(func() { embeddedPage = embedded })
}

func TestServeIsTheDefaultAndStopsCleanly(t *testing.T) {
	usePage(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	var log strings.Builder
	exit := make(chan int, 1)
	go func() {
		defer stdout.Close()
		exit <- execute(ctx, []string{"--addr", "127.0.0.1:0", "--public-url", "https://example.com/zk", "--log-format", "json"}, nil, stdout, &log)
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal(err, log.String())
	}

	response, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(line) + "zk/")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	const want = `<meta name="fleplay-public-url" content="https://example.com/zk/"><meta name="fleplay-static" content="">`
	if body, err := io.ReadAll(response.Body); string(body) != want {
		t.Errorf("got %s, %v", body, err)
	}
	interrupt()
	if code := <-exit; code != 0 || !strings.Contains(log.String(), `"msg":"stopped"`) {
		t.Errorf("exit %d, with the log %s", code, log.String())
	}
}

func TestExportMarksThePageAsStatic(t *testing.T) {
	usePage(t)
	folder := t.TempDir()
	if code := execute(t.Context(), []string{"export", folder}, nil, io.Discard, t.Output()); code != 0 {
		t.Fatalf("exit %d", code)
	}
	const want = `<meta name="fleplay-public-url" content=""><meta name="fleplay-static" content="true">`
	if page, err := os.ReadFile(filepath.Join(folder, "index.html")); string(page) != want {
		t.Errorf("got %s, %v", page, err)
	}
}

func TestServeAndExportNameWhatIsWrong(t *testing.T) {
	useFiles(t, fstest.MapFS{".gitkeep": {}})
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for args, cause := range map[string]string{
		"serve --addr " + taken.Addr().String(): "choose another address with --addr",
		"serve --addr 8080":                     "HOST:PORT",
		"serve --public-url example.com":        "such as https://",
		"serve --log-format xml":                "text or json",
		"serve --addr 127.0.0.1:0":              "make build",
		"export":                                "one folder",
	} {
		var stderr strings.Builder
		if code := execute(t.Context(), strings.Fields(args), nil, io.Discard, &stderr); code != 2 || !strings.Contains(stderr.String(), cause) {
			t.Errorf("%s: exit %d with %q, want 2 with %q", args, code, stderr.String(), cause)
		}
	}
}
