package server_test

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/fleplay/fleplay/server"
)

func TestASubPathMayBeCutOffOrPassedOn(t *testing.T) {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.URL.Path) })
	handler := server.Under(&url.URL{Path: "/workshop/"}, server.NewMux(echo))
	for target, want := range map[string]string{
		"/": "/", "/workshop/": "/",
		"/workshop": "/workshop", "/workshop/workshop": "/workshop",
		"/healthz": "ok\n", "/workshop/healthz": "ok\n",
	} {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, target, nil))
		if got := response.Body.String(); got != want {
			t.Errorf("%s: got %q, want %q", target, got, want)
		}
	}
}

func TestAStopLetsADownloadFinish(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	slow := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		stop()
		<-r.Context().Done()
		_, _ = io.WriteString(w, "whole")
	})
	stopped := make(chan error)
	go func() { stopped <- server.Serve(ctx, listener, slow, slog.New(slog.DiscardHandler)) }()

	response, err := http.Get("http://" + listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, err := io.ReadAll(response.Body); err != nil || string(body) != "whole" {
		t.Errorf("got %q, %v", body, err)
	}
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}
