package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"dicetui/internal/parser"
)

var (
	errDivisionByZero = errors.New("division by zero")
	errNegativeRoot   = errors.New("a negative number has no square root")
	errNegativeBase   = errors.New("a negative number has no fractional power")
	errLogarithm      = errors.New("only a number above zero has a logarithm")
	errOverflow       = errors.New("the result is too large for a number")
)

// Operate applies an arithmetic operator.
func Operate(operator parser.Operator, x, y float64) (float64, error) {
	switch operator {
	case parser.Add:
		return add(x, y)
	case parser.Subtract:
		return add(x, -y)
	case parser.Multiply:
		return finite(x * y)
	case parser.Divide:
		if y == 0 {
			return 0, errDivisionByZero
		}
		return finite(x / y)
	case parser.Remainder:
		return remainder(x, y)
	case parser.Power:
		return power(x, y)
	}
	return 0, fmt.Errorf("unknown operator %c", operator)
}

// add gives exactly 0 where fractions cancel, as in 0.1+0.2-0.3, so that dividing
// by the result is an error.
func add(x, y float64) (float64, error) {
	if math.Abs(x+y) < 1e-15*math.Abs(x) && (!isWhole(x) || !isWhole(y)) {
		return 0, nil
	}
	return finite(x + y)
}

// remainder takes the sign of the divisor.
func remainder(x, y float64) (float64, error) {
	if y == 0 {
		return 0, errDivisionByZero
	}
	left := math.Mod(x, y)
	if Denoise(left) == 0 || Denoise(left/y) == math.Copysign(1, left/y) && !isWhole(y) {
		return 0, nil // 0.3%0.1 leaves 0.0999…
	}
	if (left < 0) != (y < 0) {
		left += y
	}
	return left, nil
}

func power(base, exponent float64) (float64, error) {
	switch {
	case base == 0 && exponent < 0:
		return 0, errDivisionByZero
	case base < 0 && !isWhole(exponent):
		return 0, errNegativeBase
	}
	return finite(math.Pow(base, exponent))
}

// Call applies a function to as many arguments as the parser allows it.
func Call(function parser.Function, arguments ...float64) (float64, error) {
	x := arguments[0]
	switch function {
	case "abs":
		return math.Abs(x), nil
	case "ceil":
		return math.Ceil(Denoise(x)), nil
	case "floor":
		return floor(x), nil
	case "round":
		return math.Round(Denoise(x)), nil
	case "sign":
		return float64(cmp.Compare(Denoise(x), 0)), nil
	case "sin":
		return math.Sin(x), nil
	case "cos":
		return math.Cos(x), nil
	case "tan":
		return math.Tan(x), nil
	case "exp":
		return finite(math.Exp(x))
	case "log":
		if x <= 0 {
			return 0, errLogarithm
		}
		return math.Log(x), nil
	case "sqrt":
		if Denoise(x) < 0 {
			return 0, errNegativeRoot
		}
		return math.Sqrt(max(x, 0)), nil
	case "pow":
		return power(x, arguments[1])
	case "min":
		return slices.Min(arguments), nil
	case "max":
		return slices.Max(arguments), nil
	}
	return 0, fmt.Errorf("unknown function %s", function)
}

func finite(x float64) (float64, error) {
	if math.IsInf(x, 0) {
		return 0, errOverflow
	}
	return x, nil
}

func isWhole(x float64) bool { return x == math.Trunc(x) }

func floor(x float64) float64 { return math.Floor(Denoise(x)) }

// Denoise returns the short decimal that x misses only by floating-point error,
// or else x: 0.3/0.1 is 2.9999999999999996, and becomes 3.
func Denoise(x float64) float64 {
	if isWhole(x) || math.Abs(x) > 1e9 {
		return x
	}
	if decimal := math.Round(x*1e6) / 1e6; math.Abs(x-decimal) <= 1e-12*math.Abs(x)+1e-15 {
		return decimal
	}
	return x
}

// RoundTotal rounds to 2 decimals, halves away from zero, and never to -0.
func RoundTotal(x float64) float64 {
	if !isWhole(x) {
		x = math.Round(Denoise(x*100)) / 100
	}
	if x == 0 {
		return 0
	}
	return x
}
