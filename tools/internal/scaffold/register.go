package scaffold

import (
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// register adds a lesson to the source of a course's main: to its list of
// lessons, or else to the arguments of cli.Main.
func register(source []byte, importPath, pkg string) ([]byte, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	offset := func(p token.Pos) int { return fset.Position(p).Offset }
	text := func(n ast.Node) string { return string(source[offset(n.Pos()):offset(n.End())]) }

	var items []ast.Expr
	var closing token.Pos
	for node := range ast.Preorder(file) {
		if list, ok := node.(*ast.CompositeLit); ok && list.Type != nil && text(list.Type) == "[]*lessons.Lesson" {
			items, closing = list.Elts, list.Rbrace
			break
		}
		if call, ok := node.(*ast.CallExpr); ok && text(call.Fun) == "cli.Main" && !call.Ellipsis.IsValid() {
			items, closing = call.Args, call.Rparen
		}
	}
	if !closing.IsValid() || len(file.Imports) == 0 {
		return nil, errors.New("it has no []*lessons.Lesson{...} to add the lesson to")
	}
	entry := pkg + ".Lesson"
	if slices.ContainsFunc(items, func(item ast.Expr) bool { return text(item) == entry }) {
		return nil, fmt.Errorf("it already lists %s", entry)
	}
	switch before := strings.TrimRight(string(source[:offset(closing)]), " \t"); {
	case strings.HasSuffix(before, "\n"):
		entry += ",\n"
	case len(items) > 0 && !strings.HasSuffix(before, ","):
		entry = ", " + entry
	}

	spec := fmt.Sprintf("%q", importPath)
	if !strings.HasSuffix(importPath, "/"+pkg) {
		spec = pkg + " " + spec
	}
	imports := file.Decls[0].(*ast.GenDecl)
	at, spec := offset(imports.Rparen), spec+"\n"
	if !imports.Rparen.IsValid() {
		at, spec = offset(imports.Pos()), "import "+spec
	}
	end := offset(closing)
	return format.Source(slices.Concat(source[:at], []byte(spec), source[at:end], []byte(entry), source[end:]))
}
