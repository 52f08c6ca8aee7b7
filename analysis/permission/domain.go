package permission

import (
	"net/url"
	"strings"

	"permlens/analysis/glob"
	"permlens/schema"
)

func foldHost(host string) string { return strings.ToLower(strings.TrimRight(host, ".")) }

func compileDomain(domain string) glob.Glob {
	domain = foldHost(domain)
	if domain == "*" {
		return glob.Any
	}
	var subdomains glob.Glob
	if parent, ok := strings.CutPrefix(domain, "*."); ok {
		subdomains, domain = glob.Any+".", parent
	}
	return subdomains + glob.Stars(collapse(domain, "*"), glob.Label)
}

// splitURL returns the host that domain rules are held against, and the path.
func splitURL(address string) (host, path string, ok bool) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return "", "", false
	}
	if host = foldHost(parsed.Hostname()); strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	return host, parsed.Path, true
}

func (j *judge) fetch(address string) Step {
	host, path, ok := splitURL(address)
	if !ok {
		return Step{Decision: Unknown, Reason: "this is not a URL"}
	}
	if step, decided := j.byRules(j.matching(Domains, host)); decided {
		return step
	}
	folder, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	if schema.PreapprovedSites.Has(host) || schema.PreapprovedSites.Has(host+"/"+folder) {
		return Step{Decision: Allow, Reason: "Claude Code trusts this documentation site"}
	}
	return unmatched
}
