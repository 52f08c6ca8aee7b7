// Package docs carries the checks' pages into the program.
package docs

import (
	"embed"
	"strings"
	"sync"
)

//go:embed checks/*.md
var pages embed.FS

// Page returns a check's page, or "".
func Page(id string) string {
	page, _ := pages.ReadFile("checks/" + id + ".md")
	return string(page)
}

var sources sync.Map

// SourceOf returns the address that a check's page cites last.
func SourceOf(id string) string {
	source, ok := sources.Load(id)
	if !ok {
		page := Page(id)
		address, _, _ := strings.Cut(page[max(strings.LastIndex(page, "https://"), 0):], ")")
		source, _ = sources.LoadOrStore(id, address)
	}
	address, _ := source.(string)
	return address
}
