package syntax_test

import (
	"go/ast"
	goparser "go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/arithmetic"
	"dicetui/internal/dicetest"
	"dicetui/internal/parser"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

// The property tests can only find faults in what their generator makes.
func TestTheGeneratorMakesEverything(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("a fifth of the examples would miss the rarer functions")
	}
	made := map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		example := dicetest.Rolls(3).Draw(t, "example")
		example.Notation += "; " + dicetest.Sums(2).Draw(t, "sum")
		line, err := parser.Parse(example.Notation)
		require.NoError(t, err)
		resolved, err := example.Resolve()
		require.NoError(t, err)
		for _, roll := range append(line.Rolls, resolved.Roll) {
			noteFeatures(roll.Expr, made)
		}
	})
	features := nodeTypes(t)
	for _, form := range syntax.ModifierForms {
		features = append(features, modifierFeature(syntax.Modifier{Kind: form.Kind, Variant: form.Variant}))
	}
	for _, function := range arithmetic.Functions {
		features = append(features, "the function "+function.Name)
	}
	for _, function := range query.Functions {
		features = append(features, "the query "+function.Name)
	}
	for _, feature := range features {
		assert.True(t, made[feature], "package dicetest does not generate %s", feature)
	}
}

func modifierFeature(m syntax.Modifier) string { return "the modifier " + m.Form().Spelling }

func noteFeatures(expr syntax.Expr, made map[string]bool) {
	syntax.Walk(expr, func(node syntax.Expr) bool {
		made[reflect.TypeOf(node).Elem().Name()] = true
		switch node := node.(type) {
		case *syntax.Query:
			made["the query "+node.Function.Name] = true
		case *syntax.Call:
			made["the function "+node.Function.Name] = true
		case *syntax.Table:
			for _, part := range node.Rows[0].Parts() {
				if part.Fill != nil {
					noteFeatures(part.Fill, made)
				}
			}
		}
		for _, modifier := range syntax.ModifiersOf(node) {
			made[modifierFeature(modifier)] = true
		}
		return true
	})
}

// nodeTypes reads the package's source, so that it knows of every new node. Nodes
// are the types whose pointers print themselves.
func nodeTypes(t *testing.T) (names []string) {
	paths, err := filepath.Glob("*.go")
	require.NoError(t, err)
	for _, path := range paths {
		file, err := goparser.ParseFile(token.NewFileSet(), path, nil, 0)
		require.NoError(t, err)
		for _, declaration := range file.Decls {
			if method, isFunc := declaration.(*ast.FuncDecl); isFunc && method.Recv != nil && method.Name.Name == "String" {
				if pointer, isPointer := method.Recv.List[0].Type.(*ast.StarExpr); isPointer {
					names = append(names, pointer.X.(*ast.Ident).Name)
				}
			}
		}
	}
	require.Contains(t, names, "Dice")
	return names
}
