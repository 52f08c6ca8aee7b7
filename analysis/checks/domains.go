package checks

import (
	"strings"

	"permlens/analysis/permission"
)

var unmatchableDomain = &Check{
	ID: "unmatchable-domain", Summary: "A `WebFetch` rule is matched against the host's name and nothing else",
	suspects: func(rule *permission.Rule) bool { return domainFlaw(rule) != nil },
	dead:     func(_ *pass, rule *permission.Rule) *flaw { return domainFlaw(rule) },
}

func domainFlaw(rule *permission.Rule) *flaw {
	if rule.Name != "WebFetch" || rule.Family == permission.ToolNames {
		return nil
	}
	domain, prefixed := strings.CutPrefix(rule.Specifier, "domain:")
	at, why := strings.IndexAny(domain, "/:, |?#"), ""
	switch {
	case strings.Contains(domain, "://"):
		at, why = 0, "a URL is no domain"
	case !prefixed:
		at, why = 0, "it must start with `domain:`"
	case domain == "":
		return &flaw{why: "it names no domain", advice: "Put one after `domain:`."}
	case domain[0] == '.' || strings.HasPrefix(domain, "**."):
		at, why = 0, "the subdomains of a domain are written `*.`"
	case at < 0 || domain[0] == '[' && strings.HasSuffix(domain, "]"):
		return nil
	case domain[at] == ':':
		why = "ports are not part of a domain"
	case strings.ContainsAny(domain[at:at+1], ", |"):
		why = "it takes one domain, without spaces"
	default:
		why = "paths are not part of a domain"
	}
	f := &flaw{why: why, advice: "Write it as `WebFetch(domain:example.com)`."}
	for _, address := range strings.FieldsFunc(strings.TrimPrefix(strings.ToLower(domain), "domain:"), func(r rune) bool { return strings.ContainsRune(", |", r) }) {
		if host := hostOf(address); strings.ContainsAny(host, ".*") || host == "localhost" {
			f.meant = append(f.meant, permission.Write(rule.Name, "domain:"+host))
		}
	}
	start := len(rule.Specifier) - len(domain) + at
	return f.inSpecifier(rule, start, len(rule.Specifier)-start)
}

// hostOf is forgiving where net/url is not: the address may have wildcards, and no scheme.
func hostOf(address string) string {
	if _, rest, ok := strings.Cut(address, "://"); ok {
		address = rest
	}
	address, _, _ = strings.Cut(address, "/")
	address = address[strings.LastIndexByte(address, '@')+1:]
	if end := strings.IndexAny(address, ":?#"); end >= 0 {
		address = address[:end]
	}
	if parent := strings.TrimLeft(address, "*"); strings.HasPrefix(parent, ".") {
		return "*" + parent
	}
	return address
}
