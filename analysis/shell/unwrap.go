package shell

import (
	"path"
	"strings"

	"permlens/schema"
)

// Unwrap returns the command that a wrapper such as `sudo` or `timeout 5` runs, as deny and ask
// rules see it, and whether allow rules see it too. It returns nil if words start with no wrapper.
func Unwrap(words []Word) (inner []Word, forAllow bool) {
	wrapper := schema.Wrappers[Name(words)]
	if wrapper == nil {
		return nil, false
	}
	forAllow, operands := wrapper.ForAllow, wrapper.Operands
	for i := 1; i < len(words); i++ {
		switch value := words[i].Value; {
		case wrapper.Script.Has(value):
			if i+1 == len(words) {
				return nil, false
			}
			return split(words[i+1]), false
		case strings.HasPrefix(value, "-"):
			if isBlinding(wrapper, value) {
				return nil, false
			}
			forAllow = forAllow && !wrapper.DenyOnly.Has(value)
			if wrapper.Valued.Has(value) {
				i++
			}
		case operands > 0:
			operands--
		case IsAssignment(value):
			forAllow = false
		case i == len(words)-1 && Name(words) == "watch":
			return split(words[i]), false
		default:
			return words[i:], forAllow && value != Name(words)
		}
	}
	return nil, false
}

func isBlinding(wrapper *schema.Wrapper, option string) bool {
	for pattern := range strings.FieldsSeq(string(wrapper.Blind)) {
		if matched, _ := path.Match(pattern, option); matched {
			return true
		}
	}
	return false
}

// split reads a word as a command line, and returns its first command.
func split(word Word) []Word {
	if commands := Parse(word.Value).Commands; len(commands) > 0 {
		return commands[0].Words
	}
	return nil
}

// IsAssignment reports whether a word has the form NAME=value.
func IsAssignment(word string) bool {
	for i, c := range []byte(word) {
		switch {
		case c == '=':
			return i > 0
		case c == '_', c|0x20 >= 'a' && c|0x20 <= 'z', i > 0 && c >= '0' && c <= '9':
		default:
			return false
		}
	}
	return false
}

// Program returns a command's name without its folder and without .exe.
func Program(name string) string {
	return strings.TrimSuffix(name[strings.LastIndexByte(name, '/')+1:], ".exe")
}

// Unversioned is Program without a version at its end: python for python3.12.
func Unversioned(name string) string { return strings.TrimRight(Program(name), "0123456789.") }

// IsSafeVariable reports whether allow rules see past this assignment.
func IsSafeVariable(assignment string) bool {
	name, value, _ := strings.Cut(assignment, "=")
	if !IsSimpleValue(value) {
		return false
	}
	if schema.LocaleVariables.Has(name) {
		locale, _, _ := strings.Cut(value, ".")
		return locale == "C" || locale == "POSIX" || len(locale) == 5 && locale[2] == '_'
	}
	return schema.SafeVariables.Has(name)
}

// IsSimpleValue reports whether a value is one word without quotes or special characters.
func IsSimpleValue(value string) bool {
	return value != "" && !strings.ContainsFunc(value, func(r rune) bool {
		return (r|0x20 < 'a' || r|0x20 > 'z') && !strings.ContainsRune("0123456789_./:-", r)
	})
}
