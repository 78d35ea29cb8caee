package zkconfig

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// Words of zoo.cfg.
const (
	tickTime            = "tickTime"
	initLimit           = "initLimit"
	syncLimit           = "syncLimit"
	dataDir             = "dataDir"
	dataLogDir          = "dataLogDir"
	clientPort          = "clientPort"
	secureClientPort    = "secureClientPort"
	peerType            = "peerType"
	electionAlg         = "electionAlg"
	standaloneEnabled   = "standaloneEnabled"
	dynamicConfigFile   = "dynamicConfigFile"
	listenOnAllIPs      = "quorumListenOnAllIPs"
	multiAddressEnabled = "multiAddress.enabled"
	sslQuorum           = "sslQuorum"
	portUnification     = "portUnification"
	enableSasl          = "quorum.auth.enableSasl"
	serverRequiresSasl  = "quorum.auth.serverRequireSasl"
	learnerRequiresSasl = "quorum.auth.learnerRequireSasl"
	minSessionTimeout   = "minSessionTimeout"
	maxSessionTimeout   = "maxSessionTimeout"
	oraclePath          = "oraclePath"
	observer            = "observer"
	participant         = "participant"
)

// defaultTickTime is ZooKeeper's own, in milliseconds. Its sample configuration says 2000.
const defaultTickTime = 3000

// The settings that ZooKeeper parses, by type. It passes any other on as a system property.
var (
	intSettings = []string{
		tickTime, initLimit, syncLimit, electionAlg, clientPort, secureClientPort, minSessionTimeout, maxSessionTimeout,
		"observerMasterPort", "clientPortListenBacklog", "maxClientCnxns", "connectToLearnerMasterLimit",
		"autopurge.snapRetainCount", "autopurge.purgeInterval", "quorum.cnxn.threads.size", "multiAddress.reachabilityCheckTimeoutMs",
	}
	longSettings = []string{"jvm.pause.info-threshold.ms", "jvm.pause.warn-threshold.ms", "jvm.pause.sleep.time.ms"}
	boolSettings = []string{
		standaloneEnabled, listenOnAllIPs, multiAddressEnabled, sslQuorum, portUnification, enableSasl, serverRequiresSasl,
		learnerRequiresSasl, "localSessionsEnabled", "localSessionsUpgradingEnabled", "syncEnabled", "reconfigEnabled",
		"sslQuorumReloadCertFiles", "jvm.pause.monitor", "multiAddress.reachabilityCheckEnabled",
	}
	textSettings = []string{dataDir, peerType, dynamicConfigFile, oraclePath, dataLogDir, "clientPortAddress", "secureClientPortAddress"}
)

// spellings finds those settings from their lower case.
var spellings = func() map[string]string {
	keys := map[string]string{}
	for _, key := range slices.Concat(intSettings, longSettings, boolSettings, textSettings) {
		keys[strings.ToLower(key)] = key
	}
	return keys
}()

// readSetting keeps a setting that ZooKeeper parses, and drops any other, which may be a secret.
// One that cannot be read is kept without a value.
func (c *config) readSetting(e entry) {
	if spellings[strings.ToLower(e.key)] != e.key {
		return
	}
	e.value = javaTrim(e.value)
	e.value, _ = attempt(c, e, func(e entry) (string, *finding.Finding) {
		if fault := c.settingFault(e); fault != nil {
			return "", fault
		}
		return e.value, nil
	})
	c.settings[e.key] = e
}

func (c *config) settingFault(e entry) (fault *finding.Finding) {
	oneOf := func(choices ...string) *finding.Finding {
		if slices.Contains(choices, strings.ToLower(e.value)) {
			return nil
		}
		return e.fault(finding.BadChoice, "choices", strings.Join(choices, " / "), "value", e.value)
	}
	switch {
	case e.key == peerType:
		return oneOf(observer, participant)
	case (e.key == dataDir || e.key == dataLogDir) && !c.version.before(5):
		// ZooKeeper looks at the first two characters of a relative path, whether or not it has them.
		if !path.IsAbs(e.value) && len(strings.TrimRight(e.value, "/")) < 2 {
			return e.fault(finding.ShortPath, "value", e.value)
		}
	case e.key == clientPort || e.key == secureClientPort:
		_, fault = parsePort(e, e.value)
	case slices.Contains(intSettings, e.key):
		var number int64
		if number, fault = parseNumber(32)(e); fault == nil && e.key == electionAlg && number != 3 && !c.version.before(6) {
			return oneOf("3")
		}
	case slices.Contains(longSettings, e.key):
		_, fault = parseNumber(64)(e)
	case slices.Contains(boolSettings, e.key) && !c.version.before(7):
		return oneOf("true", "false")
	}
	return fault
}

func (c *config) has(key string) bool {
	_, set := c.settings[key]
	return set
}

func (c *config) number(key string, otherwise int64) int64 {
	if number, err := strconv.ParseInt(c.settings[key].value, 10, 64); err == nil {
		return number
	}
	return otherwise
}

func (c *config) enabled(key string) bool { return strings.EqualFold(c.settings[key].value, "true") }

// ticks returns the timing settings, with the sample configuration's in place of any that are unusable.
func (c *config) ticks() fle.Settings {
	ticks := fle.DefaultSettings()
	if tick := c.number(tickTime, 0); tick > 0 {
		ticks.TickTime = time.Duration(tick) * time.Millisecond
	} else if !c.listOnly && !c.has(tickTime) {
		ticks.TickTime = defaultTickTime * time.Millisecond
	}
	if limit := c.number(initLimit, 0); limit > 0 {
		ticks.InitLimit = limit
	}
	if limit := c.number(syncLimit, 0); limit > 0 {
		ticks.SyncLimit = limit
	}
	return ticks
}

// checkSettings applies the rules that span several lines.
func (c *config) checkSettings() {
	required, positive := []string{dataDir}, []string{tickTime}
	if c.version.before(5) {
		required = append(required, clientPort)
	}
	tick := c.number(tickTime, defaultTickTime)
	if c.distributed() {
		required, positive = append(required, initLimit, syncLimit), append(positive, initLimit, syncLimit)
	}
	for _, key := range required {
		if !c.has(key) {
			c.findings.Add(finding.Error, finding.MissingSetting, c.at, "key", key)
		}
	}
	for _, key := range positive {
		if value := c.number(key, 1); value <= 0 {
			c.report(c.settings[key].fault(finding.NotPositive, "value", value))
		} else if key != tickTime && value*tick > math.MaxInt32 {
			c.report(c.settings[key].fault(finding.TimeoutOverflow))
		}
	}
	for _, port := range []string{clientPort, secureClientPort} {
		if c.has(port+"Address") && c.number(port, 0) == 0 {
			c.report(c.settings[port+"Address"].fault(finding.NeedsSetting, "other", port))
		}
	}
	for _, pair := range [][2]string{{serverRequiresSasl, learnerRequiresSasl}, {learnerRequiresSasl, enableSasl}} {
		if c.enabled(pair[0]) && !c.enabled(pair[1]) {
			c.report(c.settings[pair[0]].fault(finding.NeedsSetting, "other", pair[1]+"=true"))
		}
	}
	c.checkSessionTimeouts(tick)
	for _, key := range []string{oraclePath, electionAlg} {
		if c.settings[key].value != "" && c.number(key, 0) != 3 {
			c.findings.Add(finding.Warning, finding.NotSimulated, c.settings[key].at, "key", key)
		}
	}
}

func (c *config) checkSessionTimeouts(tick int64) {
	timeout := func(key string, ticks int64) int64 {
		if value := c.number(key, -1); value != -1 || c.version.before(5) {
			return value
		}
		return ticks * tick
	}
	if least, most := timeout(minSessionTimeout, 2), timeout(maxSessionTimeout, 20); tick > 0 && least > most {
		blamed := maxSessionTimeout
		if c.has(minSessionTimeout) {
			blamed = minSessionTimeout
		}
		c.report(c.settings[blamed].fault(finding.SessionTimeouts, "min", least, "max", most))
	}
}
