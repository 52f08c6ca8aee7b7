// Package secret finds credentials in text, so that they can be reported without being repeated.
package secret

import (
	"strings"
	"unicode/utf8"
)

// Span is where a credential stands.
type Span struct{ Start, End int }

// tokenPrefixes start the tokens of well-known services.
var tokenPrefixes = []string{
	"ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_", "glpat-", "sk-", "sk_live_", "sk_test_", "rk_live_",
	"xoxb-", "xoxp-", "xoxa-", "AKIA", "ASIA", "AIza", "npm_", "hf_", "sbp_", "dop_v1_", "pypi-", "eyJ",
}

// secretNames end the names of variables, options and headers that hold a credential.
var secretNames = []string{
	"password", "passwd", "passphrase", "_pass", "_pwd", "secret", "token", "apikey", "api_key", "api-key",
	"access_key", "secret_key", "private_key", "role_key", "auth_key",
}

// passwordOptions gives, by program, the short option that carries a password.
var passwordOptions = map[string]string{
	"mysql": "-p", "mysqldump": "-p", "mariadb": "-p", "sshpass": "-p", "mongosh": "-p", "redis-cli": "-a", "sqlcmd": "-P", "login": "-p",
}

// Find returns the credentials in text, in order.
func Find(text string) []Span {
	var spans []Span
	option := ""
	for start := 0; start < len(text); start++ {
		end := start
		for end < len(text) && isWordByte[text[end]] {
			end++
		}
		if end == start {
			continue
		}
		word := text[start:end]
		if span, ok := credentialAt(text, Span{start, end}, option); ok {
			spans, end = append(spans, span), span.End
		} else if len(word) >= 5 && len(word) <= 9 && end < len(text) && text[end] == ' ' {
			if known, ok := passwordOptions[word]; ok {
				option = known
			}
		}
		start = end
	}
	return spans
}

// Mask hides each credential behind as many asterisks as it has characters.
func Mask(text string) string {
	spans := Find(text)
	if spans == nil {
		return text
	}
	var masked strings.Builder
	done := 0
	for _, span := range spans {
		masked.WriteString(text[done:span.Start])
		masked.WriteString(strings.Repeat("*", utf8.RuneCountInString(text[span.Start:span.End])))
		done = span.End
	}
	return masked.String() + text[done:]
}

// A table, as every byte of every rule is looked up.
var isWordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '-'
	}
	return table
}()

// credentialAt reports the credential that a word is, or introduces.
func credentialAt(text string, at Span, passwordOption string) (Span, bool) {
	word, rest := text[at.Start:at.End], text[at.End:]
	if len(word) >= 20 && isToken(word) {
		for at.End < len(text) && (isWordByte[text[at.End]] || text[at.End] == '.') {
			at.End++
		}
		return at, true
	}
	switch {
	case passwordOption != "" && strings.HasPrefix(word, passwordOption):
		return valueAt(text, at.Start+len(passwordOption), 3)
	case rest == "" || rest[0] != ':' && rest[0] != '=' && rest[0] != ' ' && rest[0] != '"' && rest[0] != '\\':
		return Span{}, false
	case strings.HasPrefix(rest, "://"):
		return passwordInLogin(text, at.End+3, true)
	case word == "-u" || word == "--user":
		if !strings.Contains(text[:at.Start], "curl") {
			return Span{}, false
		}
		return passwordInLogin(text, len(text)-len(strings.TrimLeft(rest, ` ="'\`)), false)
	case word == "Bearer" || (word == "Basic" || word == "token") && strings.HasSuffix(text[:at.Start], "uthorization: "):
		return valueAt(text, at.End, 8)
	case len(word) < 5 || rest[0] == ' ' && word[0] != '-' || !isSecretName(word):
		return Span{}, false
	}
	after := strings.TrimLeft(rest, `"\`)
	if strings.HasPrefix(after, "=") || strings.HasPrefix(after, ": ") || strings.HasPrefix(after, `:"`) || strings.HasPrefix(after, `:\"`) {
		return valueAt(text, len(text)-len(after)+1, 4)
	}
	if strings.HasPrefix(word, "--") && rest[0] == ' ' {
		return valueAt(text, at.End, 4)
	}
	return Span{}, false
}

func isToken(word string) bool {
	for _, prefix := range tokenPrefixes {
		if strings.HasPrefix(word, prefix) {
			return strings.ContainsAny(word[len(prefix):], "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") || strings.HasPrefix(word, "gh")
		}
	}
	return false
}

func isSecretName(word string) bool {
	for _, name := range secretNames {
		if n := len(word) - len(name); n >= 0 && word[n]|0x20 == name[0]|0x20 && strings.EqualFold(word[n:], name) {
			return true
		}
	}
	return false
}

// valueAt reads a value, in quotes or not. Variables, wildcards and placeholders are no credentials.
func valueAt(text string, from, shortest int) (Span, bool) {
	start := len(text) - len(strings.TrimLeft(text[from:], ` "'\`))
	stops := " \t\r\n\"'`&;"
	if opening := strings.TrimRight(text[from:start], " "); opening != "" {
		stops = opening[len(opening)-1:] + "\"\r\n"
	}
	value := text[start:]
	if end := strings.IndexAny(value, stops); end >= 0 {
		value = value[:end]
	}
	value = strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(value, ")"), ":*"), `\`)
	if len(value) < shortest || strings.IndexByte("$*<{-/~`", value[0]) >= 0 || value == "true" || value == "false" || value == "null" {
		return Span{}, false
	}
	return Span{start, start + len(value)}, true
}

// passwordInLogin reads user:password, which in a URL is followed by an @.
func passwordInLogin(text string, from int, inURL bool) (Span, bool) {
	login := text[from:]
	if end := strings.IndexAny(login, " \t\r\n\"'`"); end >= 0 {
		login = login[:end]
	}
	if inURL {
		login = login[:max(strings.LastIndexByte(login, '@'), 0)]
	}
	user, password, ok := strings.Cut(login, ":")
	port, _, hasPath := strings.Cut(password, "/")
	if !ok || strings.Contains(user, "/") || hasPath && strings.Trim(port, "0123456789") == "" {
		return Span{}, false
	}
	return valueAt(text[:from+len(login)], from+len(user)+1, 1)
}
