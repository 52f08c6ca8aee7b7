package report

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"permlens/analysis/prose"
	"permlens/analysis/secret"
)

// Diff previews a fix as a unified diff. Credentials are masked in it, so it is for reading rather than for patch.
func Diff(name, before, after string) string {
	var shown strings.Builder
	for line := range strings.Lines(udiff.Unified("a/"+name, "b/"+name, before, after)) {
		content := strings.TrimRight(line, "\r\n")
		pieces := strings.Split(content, "\t")
		for i, piece := range pieces {
			pieces[i] = prose.Visible(piece)
		}
		shown.WriteString(secret.Mask(strings.Join(pieces, "\t")) + line[len(content):])
	}
	return shown.String()
}
