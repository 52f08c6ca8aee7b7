package analysis

import (
	"cmp"
	"slices"
	"strings"

	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/schema"
)

// Definition returns the rule that wins over the one at an offset, or covers it; for an expectation, the rule that decides.
func (v *View) Definition(offset int) *permission.Entry {
	if entry := v.entryAt(offset); entry != nil {
		if coverers := v.draft().Coverers(entry); len(coverers) > 0 {
			return coverers[0]
		}
	}
	if verdict, ok := v.expectationAt(offset); ok {
		return verdict.By
	}
	return nil
}

func (v *View) expectationAt(offset int) (permission.Verdict, bool) {
	for _, expectation := range v.Config.Expect {
		if v.File == nil && expectation.Node.Touches(offset) {
			if call, err := permission.ParseCall(expectation.Node.Text); err == nil {
				return v.Project.Shared().Decide(call, permission.Session{Mode: schema.Default}), true
			}
		}
	}
	return permission.Verdict{}, false
}

// Symbol is a line of the outline.
type Symbol struct {
	Name, Detail string
	Kind         jsondoc.Kind
	Whole, Label jsondoc.Span
	Children     []Symbol
}

// Outline returns the file's keys, and the rules under their lists. Other values stay out: they may be secret.
func (v *View) Outline() []Symbol { return v.symbolsIn(v.Doc.Root) }

func (v *View) symbolsIn(container *jsondoc.Node) []Symbol {
	var symbols []Symbol
	for _, member := range container.Members() {
		symbol := Symbol{Name: symbolName(member.Name()), Kind: member.Kind, Whole: member.Whole(), Label: member.Key.Span, Children: v.symbolsIn(member)}
		if _, ok := v.ruleList(member); ok {
			symbol.Detail = prose.Count(len(member.Elements()), "rule")
			for _, rule := range member.Elements() {
				symbol.Children = append(symbol.Children, Symbol{Name: symbolName(rule.Text), Kind: rule.Kind, Whole: rule.Span, Label: rule.Span})
			}
		}
		symbols = append(symbols, symbol)
	}
	return symbols
}

func symbolName(text string) string { return cmp.Or(strings.TrimSpace(prose.Safe(text)), `""`) }

// TokenKind is a part of a rule that editors colour.
type TokenKind uint8

// The kinds.
const (
	ToolToken TokenKind = iota
	AnchorToken
	WildcardToken
)

// Token is one such part.
type Token struct {
	jsondoc.Span
	Kind TokenKind
}

// Tokens returns the parts of the rules in a span, in order. A star that is taken literally is not among them.
func (v *View) Tokens(span jsondoc.Span) []Token {
	var tokens []Token
	v.eachEntry(span, func(entry *permission.Entry) {
		add := func(from, to int, kind TokenKind) {
			if from < to {
				tokens = append(tokens, Token{v.Doc.Within(entry.Node, from, to), kind})
			}
		}
		text, at := entry.Text, 0
		if entry.Family == permission.Inert && entry.Tool == nil {
			return
		}
		if entry.Family != permission.ToolNames || !strings.Contains(entry.Name, "*") {
			at = len(entry.Name)
			add(0, at, ToolToken)
		}
		if anchor, _ := permission.SplitAnchor(entry.Specifier); entry.Family.IsPath() {
			add(at+1, at+1+len(anchor), AnchorToken)
		}
		if strings.HasSuffix(text, ":*)") && (entry.Family.IsCommand() || entry.Family == permission.Skills) {
			add(len(text)-3, len(text)-1, WildcardToken)
			return
		}
		for entry.Family != permission.Inert && (!entry.IsExact() || entry.Specifier == "*") {
			star := strings.IndexByte(text[at:], '*')
			if star < 0 {
				star = len(text) - at
			}
			if at == 0 || !entry.HasParentheses {
				add(at, at+min(star, len(entry.Name)), ToolToken)
			}
			at += star
			end := len(text) - len(strings.TrimLeft(text[at:], "*"))
			if at == end {
				break
			}
			if at == 0 || text[at-1] != '\\' {
				add(at, end, WildcardToken)
			}
			at = end
		}
	})
	if !slices.IsSortedFunc(tokens, byStart) {
		slices.SortFunc(tokens, byStart)
	}
	return tokens
}

func byStart(a, b Token) int { return cmp.Compare(a.Start, b.Start) }

// Hint is a label that an editor shows inside the text.
type Hint struct {
	Offset int
	Label  string
}

// Hints puts, in front of each single / in a span, the folder that it stands for.
func (v *View) Hints(span jsondoc.Span) []Hint {
	var hints []Hint
	v.eachEntry(span, func(entry *permission.Entry) {
		if anchor, _ := permission.SplitAnchor(entry.Specifier); entry.Family.IsPath() && anchor == "/" {
			at := entry.SpecifierAt()
			hints = append(hints, Hint{v.Doc.Within(entry.Node, at, at).Start, prose.Visible(v.Project.Policy.FromHome(entry.Root))})
		}
	})
	return hints
}
