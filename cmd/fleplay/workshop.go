package main

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/skip2/go-qrcode"
	"github.com/spf13/cobra"

	"github.com/fleplay/fleplay/server/room"
)

func init() { commands = append(commands, workshopCommand) }

func workshopCommand() *cobra.Command {
	host := &hosting{addr: ":8080"}
	command := &cobra.Command{
		Use:   "workshop",
		Short: "Host workshops on the local network, where each tab is a server",
		Example: `  fleplay workshop
  fleplay workshop --addr 127.0.0.1:8080 --public-url https://example.com/fleplay/`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return host.serve(command, func(listening *net.TCPAddr) error {
				return announceWorkshop(command.OutOrStdout(), listening, host.publicURL.URL)
			})
		},
	}
	host.addFlags(command)
	command.Flags().IntVar(&host.maxRooms, "max-rooms", room.DefaultLimits().Rooms, "hold at most `N` rooms")
	return command
}

func (h *hosting) limits() room.Limits {
	limits := room.DefaultLimits()
	limits.Rooms = cmp.Or(h.maxRooms, limits.Rooms)
	return limits
}

func announceWorkshop(out io.Writer, listening *net.TCPAddr, public *url.URL) error {
	var text strings.Builder
	fmt.Fprintf(&text, "Create a room at %sworkshop (Ctrl-C stops it)\n", localURL(listening))
	addresses := networkURLs(listening)
	if public != nil {
		addresses = []*url.URL{public}
	}
	if len(addresses) == 0 {
		text.WriteString("Other devices cannot reach this address. Join a network and listen on it, or use --public-url.\n")
	} else {
		code, err := qrcode.New(addresses[0].String()+"workshop", qrcode.Medium)
		if err != nil {
			return err
		}
		fmt.Fprintf(&text, "Others join at   %s\n", code.Content)
		for _, other := range addresses[1:] {
			fmt.Fprintf(&text, "or perhaps at    %sworkshop\n", other)
		}
		text.WriteString(code.ToSmallString(false))
	}
	if public == nil {
		text.WriteString("If phones cannot open it, the Wi-Fi may keep devices apart: use --public-url behind a tunnel or proxy.\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// networkURLs are the addresses at which other devices may reach a listener, the likeliest first.
func networkURLs(listening *net.TCPAddr) []*url.URL {
	addresses := []net.IP{listening.IP}
	if listening.IP.IsUnspecified() {
		addresses = ownAddresses()
	}
	var urls []*url.URL
	for _, ip := range addresses {
		if ip.IsGlobalUnicast() {
			urls = append(urls, &url.URL{Scheme: "http", Host: net.JoinHostPort(ip.String(), strconv.Itoa(listening.Port)), Path: "/"})
		}
	}
	return urls
}

// ownAddresses lists this computer's IPv4 addresses, with those of bridges, containers and VPNs last.
func ownAddresses() []net.IP {
	var physical, virtual []net.IP
	interfaces, _ := net.Interfaces()
	for _, link := range interfaces {
		list := &physical
		named := func(prefix string) bool { return strings.HasPrefix(link.Name, prefix) }
		if link.Flags&net.FlagBroadcast == 0 || slices.ContainsFunc([]string{"docker", "br", "virbr", "veth", "vEthernet", "vmnet", "VMware", "vbox"}, named) {
			list = &virtual
		}
		addresses, _ := link.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && link.Flags&net.FlagRunning != 0 && network.IP.To4() != nil {
				*list = append(*list, network.IP)
			}
		}
	}
	return append(physical, virtual...)
}
