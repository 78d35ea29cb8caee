package main

import (
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/fleplay/fleplay/server"
	"github.com/fleplay/fleplay/server/room"
	"github.com/fleplay/fleplay/server/site"
)

func init() { commands = append(commands, serveCommand) }

func serveCommand() *cobra.Command {
	host := &hosting{addr: "127.0.0.1:8080"}
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the playground to your browser",
		Example: `  fleplay serve
  fleplay serve --addr :8080 --public-url https://example.com/fleplay/`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return host.serve(command, func(listening *net.TCPAddr) error {
				_, err := fmt.Fprintf(command.OutOrStdout(), "The playground is at %s (Ctrl-C stops it)\n", localURL(listening))
				return err
			})
		},
	}
	host.addFlags(command)
	return command
}

// hosting is what every command that listens has in common.
type hosting struct {
	addr      string
	publicURL publicURLFlag
	logFormat string
	maxRooms  int
}

// addFlags adds --addr, whose default is h.addr, --public-url and --log-format.
func (h *hosting) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&h.addr, "addr", h.addr, "listen on `HOST:PORT`; port 0 takes any free one")
	h.publicURL.addTo(command)
	command.Flags().StringVar(&h.logFormat, "log-format", "text", "write the log to standard error in this `FORMAT`: text or json")
}

// serve calls announce once connections are accepted, and returns when the command is interrupted.
func (h *hosting) serve(command *cobra.Command, announce func(listening *net.TCPAddr) error) error {
	ctx := command.Context()
	logger, err := newLogger(h.logFormat, command.ErrOrStderr())
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", h.addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr HOST:PORT", err)
	}
	defer listener.Close()
	page, err := loadSite(command, site.Settings{PublicURL: h.publicURL.URL})
	if err != nil {
		return err
	}
	mux := server.NewMux(page)
	listening := listener.Addr().(*net.TCPAddr)
	rooms := room.NewHub(room.Config{Logger: logger, PublicURL: h.publicURL.URL, LocalURLs: networkURLs(listening), Limits: h.limits()})
	defer rooms.Close()
	mux.Handle("GET /rooms/{code}", rooms)
	if err := announce(listening); err != nil {
		return err
	}
	return server.Serve(ctx, listener, server.Under(h.publicURL.URL, mux), logger)
}

func newLogger(format string, to io.Writer) (*slog.Logger, error) {
	switch format {
	case "text":
		return slog.New(slog.NewTextHandler(to, nil)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(to, nil)), nil
	default:
		return nil, fmt.Errorf("--log-format is text or json, not %q", format)
	}
}

// localURL is the address at which a browser on this computer reaches a listener.
func localURL(listening *net.TCPAddr) string {
	host := listening.IP.String()
	if listening.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return (&url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(listening.Port)), Path: "/"}).String()
}
