package rating

import "strings"

// Both have the separator that most languages allow between digits.
const (
	decimalDigits = "0123456789_"
	hexDigits     = "0123456789abcdefABCDEF_"
)

// numberLength stops at the first byte that cannot go on, since Python's 1if x
// and Rust's 1..n and 1.max(n) need no space.
func (l *lexer) numberLength() int {
	digits, exponent := decimalDigits, byte('e')
	n := 0
	if l.peek(0) == '0' {
		switch lower(l.peek(1)) {
		case 'x':
			digits, exponent = hexDigits, 'p'
			n = len("0x")
		case 'b', 'o':
			if isDigit(l.peek(2)) || l.peek(2) == '_' {
				n = len("0b")
			}
		}
	}
	n += l.runLength(n, digits)
	if l.hasFraction(n, exponent) {
		n += 1 + l.runLength(n+1, digits)
	}
	if l.hasExponent(n, exponent) {
		n += 2 + l.runLength(n+2, decimalDigits) // after the letter, and a sign or the first digit
	}
	return n
}

// hasFraction reports whether the byte n ahead is a decimal point, and starts no range or method call.
func (l *lexer) hasFraction(n int, exponent byte) bool {
	after := l.peek(n + 1)
	return l.peek(n) == '.' && after != '.' && (!isLetter(after) || l.hasExponent(n+1, exponent))
}

// hasExponent reports whether an exponent starts n bytes ahead.
func (l *lexer) hasExponent(n int, letter byte) bool {
	if lower(l.peek(n)) != letter {
		return false
	}
	after := l.peek(n + 1)
	return isDigit(after) || isSign(after) && isDigit(l.peek(n+2))
}

func isSign(b byte) bool { return b == '+' || b == '-' }

var (
	numberSuffixes = setOf("l ll u ul lu ull llu f d m n j z uz f32 f64 " +
		"i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize")
	digitSeparators = strings.NewReplacer("_", "", "'", "")
)

// number emits the next n bytes as a number, and drops a suffix that gives it a type.
func (l *lexer) number(n int) {
	text := l.rest()[:n]
	l.emit(number, text, digitSeparators.Replace(text))
	l.skip(n)
	suffix := l.rest()[:l.wordLength(0)]
	if len(suffix) <= len("usize") && numberSuffixes[strings.ToLower(suffix)] {
		l.skip(len(suffix))
	}
}
