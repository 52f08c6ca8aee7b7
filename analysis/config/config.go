// Package config reads .claude/permlens.json.
package config

import (
	"path"

	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/validate"
	"permlens/schema"
)

// Config is a project's configuration. A missing file gives an empty one.
type Config struct {
	Path       string
	Doc        *jsondoc.Document
	Exists     bool
	Unreadable error
	Faults     []validate.Fault
	Expect     []Expectation
	Accept     []Acceptance
	scopes     []scopePattern
}

// Expectation is a call and the decision that it must get.
type Expectation struct {
	Node *jsondoc.Node // the call's text
	List permission.List
}

// Acceptance silences findings on one rule.
type Acceptance struct {
	Node                *jsondoc.Node
	Rule, Check, Reason string
}

type scopePattern struct {
	pattern *permission.Rule
	scope   schema.Scope
}

// Parse reads what is sound in a configuration, and keeps its faults for the checks to report.
func Parse(file string, doc *jsondoc.Document) *Config {
	c := &Config{Path: file, Doc: doc, Exists: true, Faults: validate.Against(doc, schema.Config)}
	for _, list := range permission.Lists {
		for _, node := range doc.Root.Get("expect", list.String()).Elements() {
			if node.Is(jsondoc.String) {
				c.Expect = append(c.Expect, Expectation{node, list})
			}
		}
	}
	for _, node := range doc.Root.Get("accept").Elements() {
		if node.Get("rule").Is(jsondoc.String) && node.Get("reason").Str() != "" {
			c.Accept = append(c.Accept, Acceptance{node, node.Get("rule").Text, node.Get("check").Str(), node.Get("reason").Text})
		}
	}
	anchors := permission.Anchors{Source: c.Folder(), Start: c.Folder()}
	for _, member := range doc.Root.Get("scopes").Members() {
		if scope, ok := schema.ParseScope(member.Str()); ok {
			c.scopes = append(c.scopes, scopePattern{permission.ParseRule("Read("+member.Name()+")", permission.AllowList, anchors), scope})
		}
	}
	return c
}

// Folder is the project that the configuration belongs to.
func (c *Config) Folder() string { return path.Dir(path.Dir(c.Path)) }

// ScopeOf returns the scope that the configuration gives a file. The first pattern that matches counts.
func (c *Config) ScopeOf(file string) (schema.Scope, bool) {
	for _, entry := range c.scopes {
		if entry.pattern.Matches(file) {
			return entry.scope, true
		}
	}
	return 0, false
}

// Severity returns the configured severity of a check, or "off", or "".
func (c *Config) Severity(check string) string { return c.Doc.Root.Get("checks", check).Str() }

// Accepting returns the entry that silences a check on a rule, or nil.
func (c *Config) Accepting(rule, check string) *Acceptance {
	for i, entry := range c.Accept {
		if entry.Rule == rule && (entry.Check == "" || entry.Check == check) {
			return &c.Accept[i]
		}
	}
	return nil
}
