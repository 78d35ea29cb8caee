// Package server puts the page and the workshop's rooms behind one address.
package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	headerTimeout = 10 * time.Second
	idleTimeout   = 2 * time.Minute
	// stopTimeout is how long downloads may go on once the server has been told to stop.
	stopTimeout = 3 * time.Second
)

// NewMux routes /healthz, and gives site every path that the caller does not add.
func NewMux(site http.Handler) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/", site)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, "ok\n")
	})
	return mux
}

// Under makes handler answer below the path of publicURL as well as at the top,
// so that a proxy in front may either cut that path off or pass it on.
func Under(publicURL *url.URL, handler http.Handler) http.Handler {
	if publicURL == nil || publicURL.Path == "/" {
		return handler
	}
	below := http.StripPrefix(strings.TrimSuffix(publicURL.Path, "/"), handler)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, publicURL.Path) {
			below.ServeHTTP(w, r)
		} else {
			handler.ServeHTTP(w, r)
		}
	})
}

// Serve answers on listener until ctx ends, then lets running downloads finish and returns nil.
// Each request's context ends with ctx, which is how a WebSocket's handler learns of the stop.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, logger *slog.Logger) error {
	httpServer := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: headerTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	logger.Info("listening", "addr", listener.Addr().String())
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	err := httpServer.Shutdown(patience)
	if errors.Is(err, context.DeadlineExceeded) {
		err = httpServer.Close()
	}
	logger.Info("stopped")
	return err
}
