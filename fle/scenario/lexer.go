package scenario

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is a word, a sign or a quoted text.
type token struct {
	// word is in lower case, with full-width and typographic characters made plain. For a quoted text it is the text.
	word         string
	quoted       bool
	start, end   int
	line, column int
}

// statement is the tokens between two line ends or semicolons. It is never empty.
type statement []token

const signs = "|>="

// plain maps what Chinese keyboards and word processors make of ASCII back to it.
func plain(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		return unicode.ToLower(r - '！' + '!')
	case r == '、':
		return ','
	case r == '–' || r == '—' || r == '−':
		return '-'
	case r == '→':
		return '>'
	case r == '\ufeff' || r == '\u200b' || r != '\n' && r != '\r' && unicode.IsSpace(r):
		return ' '
	}
	return unicode.ToLower(r)
}

type lexer struct {
	text             string
	at, line, column int
}

func (l *lexer) peek() rune {
	r, _ := utf8.DecodeRuneInString(l.text[l.at:])
	return r
}

func (l *lexer) skip() {
	r, size := utf8.DecodeRuneInString(l.text[l.at:])
	if l.at += size; r != '\ufeff' {
		l.column++
	}
	if r == '\n' || r == '\r' && !strings.HasPrefix(l.text[l.at:], "\n") {
		l.line, l.column = l.line+1, 1
	}
}

func (l *lexer) atArrow() bool { return strings.HasPrefix(l.text[l.at:], "->") }

func (l *lexer) skipComment() {
	for l.at < len(l.text) && l.peek() != '\r' && l.peek() != '\n' {
		l.skip()
	}
}

func lex(text string) []statement {
	l := lexer{text: text, line: 1, column: 1}
	var statements []statement
	var current statement
	for l.at < len(text) {
		switch r := plain(l.peek()); {
		case r == '#':
			l.skipComment()
		case r == ' ' || r == ',':
			l.skip()
		case r == '\n' || r == '\r' || r == ';' && (l.peek() == ';' || !current.endsInText()):
			if l.skip(); len(current) > 0 {
				statements, current = append(statements, current), nil
			}
		default:
			current = append(current, l.token())
		}
	}
	if len(current) > 0 {
		statements = append(statements, current)
	}
	return statements
}

// endsInText reports whether the rest of s is prose, in which a full-width semicolon is just punctuation.
func (s statement) endsInText() bool {
	for _, t := range s[:min(len(s), 4)] {
		switch t.word {
		case "title", "name", string(Note), string(Step), string(Ask), string(Goal):
			return true
		}
	}
	return false
}

func (l *lexer) token() token {
	t := token{start: l.at, line: l.line, column: l.column}
	if quoted, ok := l.quotedPrefix(); ok {
		t.word, _ = strconv.Unquote(quoted)
		t.quoted, t.end = true, l.at+len(quoted)
		l.at, l.column = t.end, l.column+utf8.RuneCountInString(quoted)
		return t
	}
	if l.atArrow() {
		l.skip()
		l.skip()
		t.word, t.end = ">", l.at
		return t
	}
	sign := strings.ContainsRune(signs, plain(l.peek()))
	l.skip()
	for !sign && l.at < len(l.text) && !l.atArrow() && !strings.ContainsRune(" ,;#\r\n"+signs, plain(l.peek())) {
		l.skip()
	}
	t.word, t.end = strings.Map(plain, l.text[t.start:l.at]), l.at
	return t
}

func (l *lexer) quotedPrefix() (string, bool) {
	if l.peek() != '"' {
		return "", false
	}
	quoted, err := strconv.QuotedPrefix(l.text[l.at:])
	return quoted, err == nil && !strings.Contains(quoted, "\r")
}
