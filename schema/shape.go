package schema

import (
	"math"
	"net/url"
	"strings"
)

// Type is a JSON type.
type Type uint8

// The JSON types. Any accepts them all.
const (
	Any Type = iota
	String
	Number
	Boolean
	Array
	Object
)

// Shape describes the values that a key accepts.
type Shape struct {
	Type    Type
	Enum    []string
	Keys    []Key    // of an object with fixed keys
	Items   *Shape   // of an array, or of an object with free keys
	Options []*Shape // any one of these will do
	Range   *Range
	Format  *Format
	// Lenient means that a fault here or below costs only this value. Any other costs the whole file.
	Lenient bool
	// Distinct, on a list of objects, means that no value may come twice in them.
	Distinct bool
	// VitalTag means that an object which is none of the Options costs the whole file even so.
	VitalTag bool
}

// Key is a member of an object.
type Key struct {
	Name, Doc string
	Shape     *Shape
	Required  bool
	Only      Scope // the files that may set it; zero for all
}

// Range bounds a number.
type Range struct {
	Min, Max           float64
	ExcludesMin, Whole bool
}

// Format restricts a string.
type Format struct {
	Name    string
	Accepts func(string) bool
}

// Key finds a key by name.
func (s *Shape) Key(name string) *Key {
	for i := range s.Keys {
		if s.Keys[i].Name == name {
			return &s.Keys[i]
		}
	}
	return nil
}

// SettableIn reports whether a file of this scope may set the key.
func (k *Key) SettableIn(scope Scope) bool { return k.Only == 0 || k.Only&scope != 0 }

// Has reports whether n is in range.
func (r *Range) Has(n float64) bool {
	return (n > r.Min || n == r.Min && !r.ExcludesMin) && n <= r.Max && (!r.Whole || n == math.Trunc(n))
}

// Misplaced gives, for keys that a settings file does not read, where they belong.
var Misplaced = map[string]string{
	"mcpServers":                 "`.mcp.json` or `~/.claude.json`",
	"autoConnectIde":             "`~/.claude.json`",
	"autoInstallIdeExtension":    "`~/.claude.json`",
	"diffTool":                   "`~/.claude.json`",
	"externalEditorContext":      "`~/.claude.json`",
	"permissionExplainerEnabled": "`~/.claude.json`",
	"teammateDefaultModel":       "`~/.claude.json`",
}

// PermissionSynonyms maps names that people guess, or know from flags, to the key under "permissions".
var PermissionSynonyms = map[string]string{
	"allowedTools": "allow", "allowed": "allow", "allowList": "allow", "allowlist": "allow", "whitelist": "allow",
	"disallowedTools": "deny", "deniedTools": "deny", "denied": "deny", "disallow": "deny", "block": "deny",
	"blocked": "deny", "denyList": "deny", "denylist": "deny", "blacklist": "deny",
	"confirm": "ask", "permissionMode": "defaultMode",
}

// NoLimit stands for an open end of a Range.
const NoLimit = math.MaxFloat64

var (
	anything = &Shape{}
	text     = &Shape{Type: String}
	number   = &Shape{Type: Number}
	flag     = &Shape{Type: Boolean}
	address  = &Shape{Type: String, Format: &Format{"a URL", func(s string) bool {
		parsed, err := url.Parse(s)
		return err == nil && parsed.Scheme != "" || strings.Contains(s, "://")
	}}}
	variableName = &Shape{Type: String, Format: &Format{"a name of letters, digits and `_` that starts with no digit", func(s string) bool {
		return s != "" && ServerInToolName(s) == s && !strings.Contains(s, "-") && (s[0] < '0' || s[0] > '9')
	}}}
	serverName = &Shape{Type: String, Format: &Format{"a name of letters, digits, `-` and `_`", func(s string) bool {
		return s != "" && ServerInToolName(s) == s
	}}}
)

func object(keys ...Key) *Shape       { return &Shape{Type: Object, Keys: keys} }
func mapOf(items *Shape) *Shape       { return &Shape{Type: Object, Items: items} }
func listOf(items *Shape) *Shape      { return &Shape{Type: Array, Items: items} }
func oneOf(values ...string) *Shape   { return &Shape{Type: String, Enum: values} }
func either(options ...*Shape) *Shape { return &Shape{Options: options} }

func between(low, high float64) *Shape {
	return &Shape{Type: Number, Range: &Range{Min: low, Max: high}}
}

func whole(low, high float64) *Shape {
	return &Shape{Type: Number, Range: &Range{Min: low, Max: high, Whole: true}}
}

func positive(high float64) *Shape {
	return &Shape{Type: Number, Range: &Range{Max: high, ExcludesMin: true}}
}

func key(name, doc string, shape *Shape) Key { return Key{Name: name, Doc: doc, Shape: shape} }

func required(name, doc string, shape *Shape) Key {
	return Key{Name: name, Doc: doc, Shape: shape, Required: true}
}

func (k Key) only(scopes Scope) Key {
	k.Only = scopes
	return k
}

func (s *Shape) distinct() *Shape {
	s.Distinct = true
	return s
}

func (s *Shape) vitalTag() *Shape {
	s.VitalTag = true
	return s
}

func (s *Shape) lenient() *Shape {
	copied := *s
	copied.Lenient = true
	return &copied
}
