package worked

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"strconv"
	"strings"
)

// plain writes the usual spellings of arithmetic in one way, and takes out the marks of Markdown and TeX.
var plain = strings.NewReplacer(
	"**", "", "$", "", `\(`, " ", `\)`, " ", `\[`, " ", `\]`, " ", `\left`, "", `\right`, "", `\%`, "%",
	"×", "*", "·", "*", `\times`, "*", `\cdot`, "*", " x ", " * ", ")(", ")*(",
	"−", "-", "–", "-", "÷", "/", "≈", "=≈", `\approx`, "=≈", "“", `"`, "”", `"`,
)

const arithmeticCharacters = "0123456789.%+-*/() "

// wrongArithmetic returns what is wrong with the equations of a plain line, or "".
// A side that holds more than numbers, as in "0.9 * P(green)", is passed over.
func wrongArithmetic(line string) string {
	sides := strings.Split(line, "=")
	for i := 1; i < len(sides); i++ {
		left, right := trailingArithmetic(strings.TrimPrefix(sides[i-1], "≈")), leadingArithmetic(sides[i])
		computed, isArithmetic := evaluate(left)
		stated, hasResult := evaluate(right)
		if !isArithmetic || !hasResult || isNumber(left) || isRange(left) {
			continue
		}
		if math.IsNaN(computed) || math.IsInf(computed, 0) {
			return left + " divides by zero"
		}
		if math.Abs(computed-stated) > roundingOf(right, strings.HasPrefix(sides[i], "≈")) {
			return fmt.Sprintf("%s is %.4g, not %s", strings.ReplaceAll(left, "*", "×"), computed, strings.ReplaceAll(right, "*", "×"))
		}
	}
	return ""
}

// trailingArithmetic returns the arithmetic at the end of a text, or "" if that goes on from something else.
func trailingArithmetic(text string) string {
	before := strings.TrimRight(text, arithmeticCharacters)
	tail := text[len(before):]
	if end := strings.LastIndex(tail, ". "); end >= 0 { // of the sentence before
		return strings.TrimSpace(tail[end+1:])
	}
	if before != "" && !strings.HasPrefix(tail, " ") { // as in "p1 * 0.5" or "0.5^2 * 0.9"
		return ""
	}
	return strings.TrimSpace(tail)
}

// leadingArithmetic returns the arithmetic at the start of a text, or "" if something else goes on from it.
func leadingArithmetic(text string) string {
	text = strings.TrimPrefix(text, "≈")
	after := strings.TrimLeft(text, arithmeticCharacters)
	head, _, ended := strings.Cut(text[:len(text)-len(after)], ". ")
	isDecimalComma := len(after) > 1 && after[0] == ',' && after[1] != ' '
	if !ended && (isDecimalComma || strings.HasPrefix(after, "^") || strings.HasPrefix(after, "e-")) {
		return ""
	}
	return strings.TrimRight(strings.TrimSpace(head), ". ")
}

func isNumber(text string) bool { return !strings.ContainsAny(text, "+-*/") }

// isRange recognises the numbers of "rules 1-2".
func isRange(text string) bool { return strings.Trim(text, "0123456789") == "-" }

// roundingOf returns how far a result may be from the truth: a unit of its last decimal, within bounds.
// One that is marked as approximate may be rounded to a single decimal.
func roundingOf(result string, approximate bool) float64 {
	const least, most, slack = 1e-4, 5e-3, 1e-9
	_, decimals, _ := strings.Cut(result, ".")
	if !isNumber(result) || strings.HasSuffix(result, "%") {
		return most + slack
	}
	if approximate && len(decimals) == 1 {
		return 0.05 + slack
	}
	return min(max(math.Pow10(-len(decimals)), least), most) + slack
}

// evaluate computes numbers, percentages, the four operations and brackets.
func evaluate(arithmetic string) (float64, bool) {
	const longest = 2000 // bytes
	if len(arithmetic) > longest {
		return 0, false
	}
	tree, err := parser.ParseExpr(strings.ReplaceAll(arithmetic, "%", "e-2"))
	if err != nil {
		return 0, false
	}
	return valueOf(tree)
}

func valueOf(tree ast.Expr) (float64, bool) {
	switch e := tree.(type) {
	case *ast.BasicLit:
		v, err := strconv.ParseFloat(e.Value, 64)
		return v, err == nil
	case *ast.ParenExpr:
		return valueOf(e.X)
	case *ast.BinaryExpr:
		x, okX := valueOf(e.X)
		y, okY := valueOf(e.Y)
		v, ok := map[token.Token]float64{token.ADD: x + y, token.SUB: x - y, token.MUL: x * y, token.QUO: x / y}[e.Op]
		return v, ok && okX && okY
	}
	return 0, false
}
