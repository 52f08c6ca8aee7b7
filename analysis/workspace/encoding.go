package workspace

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// encodingOf follows Claude Code, which knows UTF-8 and, by its byte order mark, little-endian UTF-16.
// The mark stays in the text, so that a file is written back as it was.
func encodingOf(data []byte) encoding.Encoding {
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) {
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

// Decode turns a file's bytes into text.
func Decode(data []byte) string {
	text, _ := encodingOf(data).NewDecoder().String(string(data)) // bad input is replaced, never an error
	return text
}
