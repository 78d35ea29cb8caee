package room

import (
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"
)

const guessWindow = time.Minute

// guard keeps each address within its limits.
type guard struct {
	limits   Limits
	mutex    sync.Mutex
	visitors map[string]*visitor
	swept    time.Time
}

type visitor struct {
	connections int
	// missed holds the wrong codes tried since the window began. A class that waits for one room tries only one.
	missed map[string]bool
	since  time.Time
}

// addressOf names where a request comes from. Behind a proxy that is the last address which the proxy added.
func addressOf(r *http.Request, proxied bool) string {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr)
	address := remote.Addr().Unmap()
	if proxied && (address.IsLoopback() || address.IsPrivate()) {
		forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if last, err := netip.ParseAddr(strings.TrimSpace(forwarded[strings.LastIndexByte(forwarded, ',')+1:])); err == nil {
			address = last.Unmap()
		}
	}
	if address.Is6() {
		// One subscriber has a whole /64.
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

func (g *guard) visitor(address string) *visitor {
	now := time.Now()
	if now.Sub(g.swept) > guessWindow {
		g.swept = now
		maps.DeleteFunc(g.visitors, func(_ string, v *visitor) bool { return v.connections == 0 && now.Sub(v.since) > guessWindow })
	}
	v := g.visitors[address]
	if v == nil {
		v = &visitor{}
		g.visitors[address] = v
	}
	if now.Sub(v.since) > guessWindow {
		v.missed, v.since = map[string]bool{}, now
	}
	return v
}

func (g *guard) connect(address string) bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	v := g.visitor(address)
	if v.connections >= g.limits.ConnectionsPerAddress {
		return false
	}
	v.connections++
	return true
}

func (g *guard) disconnect(address string) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.visitor(address).connections--
}

// miss counts a code under which there is no room, and reports whether the address was allowed to try it.
func (g *guard) miss(address, code string) bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	v := g.visitor(address)
	if len(v.missed) >= g.limits.Guesses {
		return false
	}
	if validCode.MatchString(code) {
		v.missed[strings.Clone(code)] = true
	}
	return true
}

func (g *guard) mayGuess(address string) bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return len(g.visitor(address).missed) < g.limits.Guesses
}
