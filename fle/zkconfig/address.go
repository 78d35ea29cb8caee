package zkconfig

import (
	"net/netip"
	"regexp"
	"strconv"
	"strings"

	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// server is one server.N line.
type server struct {
	at        finding.Place
	addresses []address
	observer  bool
	// clientPort is 0 if the line gives none.
	clientPort int
}

// address is one way to reach a server.
type address struct {
	host             string
	quorum, election int
}

func (a address) String() string {
	return a.on(a.quorum) + ":" + strconv.Itoa(a.election)
}

// on spells the host and a port, so that equal sockets read the same.
func (a address) on(port int) string {
	if ip, err := netip.ParseAddr(a.host); err == nil {
		return netip.AddrPortFrom(ip, uint16(port)).String()
	}
	return strings.ToLower(a.host) + ":" + strconv.Itoa(port)
}

func (a address) isWildcard() bool {
	ip, err := netip.ParseAddr(a.host)
	return err == nil && ip.IsUnspecified()
}

func (a address) isLoopback() bool {
	ip, err := netip.ParseAddr(a.host)
	return err == nil && ip.IsLoopback() || a.host == "" || strings.EqualFold(a.host, "localhost")
}

// isLocal reports whether the address leads to whichever machine uses it.
func (a address) isLocal() bool { return a.isWildcard() || a.isLoopback() }

var hostName = regexp.MustCompile(`^[\w.:%-]{0,253}$`)

// main is the first address; it is zero if the line could not be read.
func (s *server) main() address {
	if len(s.addresses) == 0 {
		return address{host: "?"}
	}
	return s.addresses[0]
}

// parseServer reads a server line as QuorumPeer.QuorumServer does.
func parseServer(e entry, v version) (*server, *finding.Finding) {
	if v.before(5) && strings.Contains(e.value, ";") {
		return nil, e.fault(finding.NeedsVersion, "version", v, "syntax", ";", "needed", "3.5")
	}
	if v.before(6) && strings.Contains(e.value, "|") {
		return nil, e.fault(finding.NeedsVersion, "version", v, "syntax", "|", "needed", "3.6")
	}
	halves := javaSplit(e.value, ";")
	if len(halves) == 0 || len(halves) > 2 {
		return nil, badAddress(e)
	}
	s := &server{at: e.at}
	role := ""
	for _, text := range javaSplit(halves[0], "|") {
		parts := splitAddress(text)
		if len(parts) < 3 || len(parts) > 4 {
			return nil, badAddress(e)
		}
		a, fault := parseAddress(e, parts, v)
		if fault != nil {
			return nil, fault
		}
		s.addresses = append(s.addresses, a)
		if len(parts) == 4 {
			named := strings.ToLower(javaTrim(parts[3]))
			if named != observer && named != participant {
				return nil, badAddress(e)
			}
			if role != "" && named != role {
				return nil, e.fault(finding.MixedRoles)
			}
			role = named
		}
	}
	s.observer = role == observer
	if len(halves) == 1 {
		return s, nil
	}
	client := splitAddress(halves[1])
	if len(client) == 0 || len(client) > 2 {
		return nil, badAddress(e)
	}
	var fault *finding.Finding
	s.clientPort, fault = parsePort(e, client[len(client)-1])
	return s, fault
}

func parseAddress(e entry, parts []string, v version) (address, *finding.Finding) {
	quorum, fault := parsePort(e, parts[1])
	if fault != nil {
		return address{}, fault
	}
	election, fault := parsePort(e, parts[2])
	if fault == nil && election == quorum && !v.before(5) {
		fault = e.fault(finding.SamePorts, "port", quorum)
	}
	return address{host: parts[0], quorum: quorum, election: election}, fault
}

func badAddress(e entry) *finding.Finding {
	return e.fault(finding.BadAddress, "form", "host:port:port[:observer][;clientPort]", "value", e.value)
}

// splitAddress is ConfigUtils.getHostAndPort: it splits at colons, but not within a leading [IPv6].
func splitAddress(text string) []string {
	if !strings.HasPrefix(text, "[") {
		return javaSplit(text, ":")
	}
	host, rest, closed := strings.Cut(text[1:], "]")
	switch {
	case !closed || len(rest) == 1:
		return nil
	case rest == "":
		return []string{host}
	}
	return append([]string{host}, javaSplit(rest[1:], ":")...)
}

func parsePort(e entry, text string) (int, *finding.Finding) {
	port, err := strconv.Atoi(text)
	if err != nil || port < 0 || port > 65535 {
		return 0, e.fault(finding.BadPort, "value", text)
	}
	return port, nil
}

// fault is an error about this entry.
func (e entry) fault(code finding.Code, pairs ...any) *finding.Finding {
	return finding.New(finding.Error, code, e.at, append(pairs, "key", e.key)...)
}
