package permission

import (
	"slices"
	"strings"

	"permlens/schema"
)

// SetAside says why an entry has no effect in a session, or returns "".
func (p *Policy) SetAside(entry *Entry, session Session) string {
	j := judge{Policy: p, mode: p.Mode(session), untrusted: session.Untrusted}
	return j.setAside(entry)
}

func (j *judge) setAside(entry *Entry) string {
	switch {
	case entry.Off && entry.Source.Scope == schema.Managed:
		return "the file's deny or ask list is not an array"
	case entry.Off:
		return "managed settings set allowManagedPermissionRulesOnly"
	case entry.List != AllowList:
		return ""
	case j.untrusted && entry.Source.Scope == schema.Project:
		return "the folder is not trusted"
	case j.classifies() && (entry.DroppedInAutoMode() || j.classifyAllShell && entry.Family.IsCommand()):
		return "auto mode drops it"
	}
	return ""
}

// matching returns the entries in force that match a text.
func (j *judge) matching(family Family, text string) []*Entry {
	entries := j.Matching(family, text)
	j.matched = append(j.matched, entries...)
	return slices.DeleteFunc(entries, func(entry *Entry) bool { return j.setAside(entry) != "" })
}

func (j *judge) matchingParameters(call Call) []*Entry {
	var entries []*Entry
	for name, value := range call.Parameters {
		entries = append(entries, j.matching(Parameters, parameterText(call.Tool, name, value))...)
		if family := families[call.Tool]; family.IsCommand() {
			for _, entry := range j.Matching(family, name) {
				if entry.Specifier == name+":*" && entry.List != AllowList && !entry.Off {
					entries, j.matched = append(entries, entry), append(j.matched, entry)
				}
			}
		}
	}
	if call.Subject != "" && (call.Tool == "Agent" || call.Tool == "Skill") {
		entries = append(entries, j.matching(Parameters, parameterText(call.Tool, subjectField(call.Tool), strings.TrimPrefix(call.Subject, "/")))...)
	}
	return entries
}

// firstOf returns the entry of a list that is evaluated first.
func firstOf(list List, groups ...[]*Entry) *Entry {
	var first *Entry
	for _, entries := range groups {
		for _, entry := range entries {
			if entry.List == list && (first == nil || entry.Order < first.Order) {
				first = entry
			}
		}
	}
	return first
}

func by(entry *Entry) Step { return Step{Decision: entry.List.Decision(), By: entry, prompt: firm} }

// byRules decides by the first of these entries and the whole-tool rules: deny, then ask, then allow.
func (j *judge) byRules(entries []*Entry) (Step, bool) {
	for _, list := range Lists {
		if entry := firstOf(list, entries, j.wholeTool); entry != nil {
			return by(entry), true
		}
	}
	return Step{}, false
}
