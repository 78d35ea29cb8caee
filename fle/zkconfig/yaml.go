package zkconfig

import (
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// maxKeys bounds a YAML mapping, whose keys the library compares in pairs.
const maxKeys = 2000

// node is a value in a Compose file. The zero value is one that is absent, and has nothing in it.
type node struct {
	raw  *yaml.Node
	file *composeFile
	// line is that of the value, or of its key if the value is a block that begins below it.
	line int
}

// composeFile is a parsed Compose file.
type composeFile struct {
	*source
	reader *reader
	root   node
	lines  []string
	// variables are from its .env file.
	variables map[string]entry
}

// markdownFence comes along when a file is pasted from a post.
var markdownFence = regexp.MustCompile("(?m)^```.*$")

func (r *reader) parseCompose(s *source) *composeFile {
	f := &composeFile{source: s.use(), reader: r, lines: strings.Split(s.text, "\n")}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(markdownFence.ReplaceAllString(s.text, "")), &document); err != nil {
		f.refuseYAML(err)
		return f
	}
	r.spend(f.measure(&document, map[*yaml.Node]int{}), s.line(0))
	if r.refusal == nil && len(document.Content) > 0 {
		f.root = f.wrap(document.Content[0])
	}
	dotenv := r.find(s, ".env")
	if dotenv == nil {
		// Under another name, it is what --env-file would be given.
		dotenv = nearest(s, r.filter(func(other *source) bool {
			return other.kind == Variables && !strings.Contains(s.text, other.baseName())
		}))
	}
	if dotenv != nil {
		f.variables = f.readVariables(dotenv)
	}
	return f
}

var yamlComplaint = regexp.MustCompile(`line (\d+): (.*)`)

// oddSpace is an indent that looks like spaces, or a no-break space that a web page left after a key.
var oddSpace = regexp.MustCompile(`^ *[\t\x{A0}\x{3000}]|[:-]\x{A0}`)

// refuseOddSpace names the likeliest reason why a Compose file makes no sense, if it applies.
func (r *reader) refuseOddSpace(s *source) {
	for i, line := range strings.Split(s.text, "\n") {
		if oddSpace.MatchString(line) && strings.TrimSpace(line) != "" {
			r.refuse(finding.OddSpace, s.line(i+1))
		}
	}
}

func (f *composeFile) refuseYAML(err error) {
	f.reader.refuseOddSpace(f.source)
	line, detail := 0, strings.TrimPrefix(err.Error(), "yaml: ")
	if match := yamlComplaint.FindStringSubmatch(detail); match != nil {
		line, _ = strconv.Atoi(match[1])
		detail = match[2]
	}
	f.reader.refuse(finding.BadYAML, f.line(line), "detail", detail)
}

// measure returns about how many bytes a node would take with its aliases written out.
func (f *composeFile) measure(n *yaml.Node, sizes map[*yaml.Node]int) int {
	const endless, perNode = MaxExpandedBytes + 1, 32
	if size, known := sizes[n]; known {
		return size
	}
	if n.Kind == yaml.MappingNode && len(n.Content) > 2*maxKeys {
		f.reader.refuse(finding.TooManyKeys, f.line(n.Line), "limit", maxKeys)
	}
	sizes[n] = endless // which is what an alias inside the node will see
	size := perNode + len(n.Value)
	if n.Alias != nil {
		size += f.measure(n.Alias, sizes)
	}
	for _, child := range n.Content {
		size = min(size+f.measure(child, sizes), endless)
	}
	sizes[n] = size
	return size
}

func (f *composeFile) wrap(raw *yaml.Node) node {
	for raw.Alias != nil {
		raw = raw.Alias
	}
	if raw.ShortTag() == "!!null" {
		return node{file: f, line: raw.Line}
	}
	return node{raw: raw, file: f, line: raw.Line}
}

func (n node) is(kind yaml.Kind) bool { return n.raw != nil && n.raw.Kind == kind }

func (n node) at() finding.Place { return n.file.line(n.line) }

// fields returns a mapping's values, with << merged in.
func (n node) fields() map[string]node {
	fields := map[string]node{}
	if !n.is(yaml.MappingNode) {
		return fields
	}
	var decoded map[string]yaml.Node
	if err := n.raw.Decode(&decoded); err != nil {
		n.file.refuseYAML(err)
	}
	for key, raw := range decoded {
		fields[key] = n.file.wrap(&raw)
	}
	for i := 0; i < len(n.raw.Content); i += 2 {
		key := n.raw.Content[i]
		if field := fields[key.Value]; field.is(yaml.MappingNode) {
			field.line = key.Line
			fields[key.Value] = field
		}
	}
	return fields
}

// items returns a list's values. Anything else is a list of itself, as Compose has it.
func (n node) items() []node {
	if n.raw == nil {
		return nil
	}
	if !n.is(yaml.SequenceNode) {
		return []node{n}
	}
	items := make([]node, len(n.raw.Content))
	for i, raw := range n.raw.Content {
		items[i] = n.file.wrap(raw)
	}
	return items
}

// text returns a scalar with its variables expanded. One that is not set is empty, as in Compose.
func (n node) text() string {
	if !n.is(yaml.ScalarNode) {
		return ""
	}
	text, _ := n.file.expand(n.raw.Value, n.at())
	return text
}
