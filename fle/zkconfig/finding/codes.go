package finding

// Code names a kind of finding.
type Code string

var english = map[Code]string{}

func code(name Code, wording string) Code {
	english[name] = wording
	return name
}

// Why the input cannot be read.
var (
	NotConfiguration = code("not-configuration", "this is no ZooKeeper configuration. Expected a zoo.cfg with lines such as server.1=host:2888:3888, a dynamic configuration file, or a Compose file")
	IsLog            = code("is-log", "this is a log, not a configuration. Replay it with: fleplay logs")
	TooLarge         = code("too-large", "this is larger than any configuration should be: the limit is {limit} MB")
	ExpandsTooFar    = code("expands-too-far", "with aliases, variables and shared files written out, the configuration is too large: the limit is {limit} MB")
	TooManyFiles     = code("too-many-files", "too many files: the limit is {limit}")
	TooManyServers   = code("too-many-servers", "too many servers: the limit is {limit}")
	TooManyKeys      = code("too-many-keys", "this YAML mapping has too many keys: the limit is {limit}")
	OutOfRange       = code("out-of-range", "{key} is outside what fleplay can simulate: {range}")
	BadYAML          = code("bad-yaml", "this is not a valid Compose file: {detail}")
	OddSpace         = code("odd-space", "this line has a tab or a no-break space where YAML needs plain spaces")
	NoService        = code("no-service", "no service here runs ZooKeeper. Expected a Compose file that uses the zookeeper, bitnami/zookeeper or confluentinc/cp-zookeeper image, or their variables")
	NeedsFile        = code("needs-file", "this line refers to {name}, which holds part of the configuration. Give that file as well")
	NeedsVariable    = code("needs-variable", "the variable {name} has no value and no default. Give the .env file as well, or write a default")
	BadVariable      = code("bad-variable", "Compose cannot expand the variable on this line. A literal $ is written $$")
)

// What stops one server, or misleads its operator.
var (
	UTF16               = code("utf16", "ZooKeeper will not start: this file is saved as UTF-16. Save it as UTF-8 without a byte order mark")
	ByteOrderMark       = code("byte-order-mark", "ZooKeeper takes the file's byte order mark for part of this line, and so does not read it. Save the file as UTF-8 without one")
	BadEscape           = code("bad-escape", `ZooKeeper will not start: \u must be followed by four hex digits. Write paths with / or with \\`)
	TrailingSpace       = code("trailing-space", "ZooKeeper 3.5 and later will not start because of the trailing space at the end of {key}. Delete it")
	InlineComment       = code("inline-comment", "ZooKeeper will not start: the comment after {key} counts as part of its value. Put it on a line of its own")
	BadNumber           = code("bad-number", `ZooKeeper will not start: {key} must be a whole number, not "{value}"`)
	BadChoice           = code("bad-choice", `ZooKeeper will not start: {key} must be {choices}, not "{value}"`)
	BadPort             = code("bad-port", `ZooKeeper will not start: "{value}" in {key} is not a port number`)
	ShortPath           = code("short-path", `ZooKeeper will not start: {key} must be a path of at least two characters, not "{value}"`)
	BadKey              = code("bad-key", "ZooKeeper will not start: {key} must end in a dot and a number, as in {example}")
	BadAddress          = code("bad-address", `ZooKeeper will not start: {key} must have the form {form}, not "{value}"`)
	BadHost             = code("bad-host", `"{host}" in {key} is not a host name or an IP address, so nobody can reach that server`)
	BadGroup            = code("bad-group", `ZooKeeper will not start: {key} must be ids with colons between them, as in 1:2:3, not "{value}"`)
	MixedRoles          = code("mixed-roles", "ZooKeeper will not start: the addresses of {key} name different roles")
	SamePorts           = code("same-ports", "ZooKeeper will not start: {key} uses {port} as both its quorum port and its election port")
	NeedsVersion        = code("needs-version", `ZooKeeper {version} will not start: "{syntax}" in {key} needs version {needed} or later`)
	MultiAddress        = code("multi-address", "{key} has several addresses, so ZooKeeper starts only with the Java option -Dzookeeper.multiAddress.enabled=true. The setting of that name in zoo.cfg is not enough")
	MissingSetting      = code("missing-setting", "ZooKeeper will not start: {key} is not set")
	NotPositive         = code("not-positive", "ZooKeeper cannot run: {key} must be above 0, not {value}")
	TimeoutOverflow     = code("timeout-overflow", "ZooKeeper cannot run: tickTime × {key} overflows Java's int. {key} counts ticks, not milliseconds")
	NeedsSetting        = code("needs-setting", "ZooKeeper will not start: {key} needs {other} as well")
	SessionTimeouts     = code("session-timeouts", "ZooKeeper will not start: minSessionTimeout, {min}, is above maxSessionTimeout, {max}")
	IgnoredKey          = code("ignored-key", `ZooKeeper ignores "{key}". It reads only the exact spelling {meant}`)
	RepeatedKey         = code("repeated-key", "{key} is also set on line {line}. Only the last one counts")
	DuplicateServer     = code("duplicate-server", "duplicate id: {key} is also on line {line}. ZooKeeper keeps the last and forgets the other server")
	BelongsInDynamic    = code("belongs-in-dynamic", "ZooKeeper will not start: with dynamicConfigFile set, {key} must be in that file")
	NotDynamic          = code("not-dynamic", "ZooKeeper will not start: a dynamic configuration file holds only server, group and weight lines, not {key}")
	NoGroup             = code("no-group", "ZooKeeper will not start: server {id} is in no group. With any group or weight line, every voter must be in a group")
	TwoGroups           = code("two-groups", "ZooKeeper will not start: server {id} is already in group {group}")
	GroupHasNonVoter    = code("group-has-non-voter", "ZooKeeper will not start: group {group} names server {id}, which is not a voter")
	WeightNeverVotes    = code("weight-never-votes", "server {id} is not a voter, yet its weight counts in group {group}. It acts as a voter that is always down, and is shown as one")
	UnusedWeight        = code("unused-weight", "{key} has no effect: server {id} is not a voter")
	ObserversNeedVoters = code("observers-need-voters", "ZooKeeper will not start: observers need at least two voters, or one with standaloneEnabled=false")
	NoVoters            = code("no-voters", "ZooKeeper will not start: standaloneEnabled is false, and no voter is listed")
	Standalone          = code("standalone", "{name} lists fewer than two voters, so it runs standalone and takes part in no election")
	BadID               = code("bad-id", `ZooKeeper will not start: its own id must be a whole number and nothing else, not "{value}"`)
	IDNotListed         = code("id-not-listed", "{name} will not start: its id is {id}, and its list has no server.{id}")
	ClientPortDiffers   = code("client-port-differs", "server {id} will not start with this file: its line gives the client port {port}, but clientPort is {other}")
	ClientPortTaken     = code("client-port-taken", "server {id} cannot listen on {port} for other servers, because that is its client port")
	NoClientPort        = code("no-client-port", "no client can connect: there is no clientPort, and the server lines do not end in ;2181")
	PeerTypeIgnored     = code("peer-type-ignored", "peerType={role} has no effect: the server list decides who observes, with :observer")
	SharedAddress       = code("shared-address", "servers {other} and {id} both use {address}, and only one can listen there")
	LocalAddress        = code("local-address", "{name} lists server {id} as {host}, which leads back to {name} itself. Only a server's own line may say that")
	LoopbackOnly        = code("loopback-only", "server {id} listens on {host} only, where no other machine can reach it. Use its host name or 0.0.0.0")
	NotSimulated        = code("not-simulated", "fleplay does not simulate {key}, so the real ensemble may elect differently")
	DefaultTicks        = code("default-ticks", "this file holds only the server list, so the tick settings of ZooKeeper's sample configuration are assumed. Give the zoo.cfg as well")
	MoreFindings        = code("more-findings", "{count} more findings are not listed")
	UnusedFile          = code("unused-file", "this file was not used: it is no configuration, or nothing refers to it")
)

// What an image's entry script refuses or ignores.
var (
	MissingVariable    = code("missing-variable", "the container will exit: the {image} image needs {name}")
	BadServerEntry     = code("bad-server-entry", `the container will exit: the {image} image wants every server as {form}, not "{value}"`)
	BareServerEntry    = code("bare-server-entry", `the zookeeper image wants every word of ZOO_SERVERS as server.N=host:port:port, so ZooKeeper ignores "{value}"`)
	FirstLineOnly      = code("first-line-only", "the Bitnami image reads only the first line of ZOO_SERVERS. Write the list on one line")
	EmptyEntry         = code("empty-entry", "ZooKeeper will not start: a stray semicolon or line break in {name} leaves {key} empty")
	AnonymousLogin     = code("anonymous-login", "the Bitnami image exits unless ALLOW_ANONYMOUS_LOGIN or ZOO_ENABLE_AUTH is yes. Only late builds of 3.9 need neither")
	OtherImageVariable = code("other-image-variable", "the {image} image ignores {name}. It reads {meant}")
	MountedConfig      = code("mounted-config", "{name} is ignored, because a zoo.cfg is mounted into the container")
)

// What shows when servers are compared.
var (
	DuplicateID    = code("duplicate-id", "duplicate id: {other} and {name} both have id {id}")
	MissingID      = code("missing-id", "missing id: nobody has id {id}, so server {id} never runs")
	RunsElsewhere  = code("runs-elsewhere", "no service here has id {ids}. Those servers are taken to run elsewhere, and their settings were not checked")
	WrongID        = code("wrong-id", "{name} has id {id}, but server.{id} is {host}, another service. It cannot listen on that address")
	UnknownHost    = code("unknown-host", "no service here is called {host}. Unless DNS knows that name, nobody can reach server {id}")
	ListLacks      = code("list-lacks", "the server lists disagree: {name} does not list server {ids}, but {other} does")
	ListAdds       = code("list-adds", "the server lists disagree: {name} lists server {id}, but {other} does not")
	ListsDiffer    = code("lists-differ", "the server lists disagree about server {id}: {name} has {value}, but {other} has {otherValue}")
	SettingsDiffer = code("settings-differ", "the servers disagree about {key}: {name} has {value}, but {other} has {otherValue}")
	OtherEnsemble  = code("other-ensemble", "{names} are not part of this ensemble, and were not checked")
)

// What follows from the quorum rule.
var (
	NoQuorum         = code("no-quorum", "no leader can be elected: even all the voters together are no quorum")
	EvenVoters       = code("even-voters", "an even number of voters: {voters} survive no more failures than {fewer} do, and an even split leaves neither side a quorum")
	ServerIsCritical = code("server-is-critical", "server {id} is a single point of failure: without it there is no quorum")
	GroupDecides     = code("group-decides", "group {group} alone decides: it is the only group with any weight, so it is a quorum by itself and there is none without it")
	GroupIsCritical  = code("group-is-critical", "group {group} alone decides whether there is a leader: without it, the other groups are no quorum")
	EvenGroups       = code("even-groups", "an even number of groups: {groups} survive the loss of no more groups than {fewer} do")
	WeightlessGroup  = code("weightless-group", "group {group} has no weight, so it counts for nothing in a quorum")
)
