// Package pynames finds the NumPy, pandas, SciPy and scikit-learn names that
// Python code uses. It follows imports and plain assignments, and runs nothing.
package pynames

import (
	"cmp"
	"slices"
	"strings"
)

// A Reader takes the cells of one notebook in order, since later cells use the
// imports and variables of earlier ones.
type Reader struct {
	known     func(name string) bool
	imports   map[string]string // from the local name to the full one
	wildcards []string
	variables map[string]kind
	hasPandas bool
	keywords  []Keyword
}

// NewReader returns a reader. A method of a value whose type cannot be told is
// reported only if known accepts it.
func NewReader(known func(name string) bool) *Reader {
	return &Reader{known: known, imports: map[string]string{}, variables: map[string]kind{}}
}

// A Keyword is an argument that a call of a full name passes by keyword.
type Keyword struct{ Callee, Name, Source string }

// Keywords returns those of the cell that Names read last.
func (r *Reader) Keywords() []Keyword { return r.keywords }

// readKeywords notes the keyword arguments of a call, from its opening bracket on.
func (r *Reader) readKeywords(callee string, call []token) {
	if len(call) == 0 || call[0].text != "(" || call[0].span == 0 {
		return
	}
	for rest := call[1 : call[0].span-1]; len(rest) > 0; {
		end := 0
		for end < len(rest) && rest[end].text != "," {
			end += max(1, rest[end].span)
		}
		if end > 2 && rest[1].text == "=" {
			keyword := Keyword{Callee: callee, Name: rest[0].text}
			for _, t := range rest[2:end] {
				keyword.Source += cmp.Or(t.quoted, t.text)
			}
			r.keywords = append(r.keywords, keyword)
		}
		rest = rest[min(end+1, len(rest)):]
	}
}

// A kind is the type that a value's methods belong to, as far as it can be told.
type kind string

const (
	unknown   kind = ""
	table     kind = "pandas.DataFrame"
	array     kind = "numpy.ndarray"
	generator kind = "numpy.random.Generator"
	legacy    kind = "numpy.random.RandomState"
	opaque    kind = "opaque" // an estimator, whose methods go with its class, or another library's
)

// Names returns the full names that a cell uses, in order and without repeats.
func (r *Reader) Names(code string) (names []string) {
	r.keywords = nil
	use := func(name string) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, s := range statements(code) {
		switch s[0].text {
		case "import":
			r.importAll("", s[1:])
		case "from":
			module, rest := dotted(s[1:])
			r.importAll(module+".", rest[min(1, len(rest)):])
		default:
			r.statement(s, use)
		}
	}
	return names
}

// OnlyImports reports whether code does nothing but import, and set up IPython.
func OnlyImports(code string) bool {
	return !slices.ContainsFunc(statements(code), func(s []token) bool {
		return !slices.Contains([]string{"import", "from", "%"}, s[0].text)
	})
}

func (r *Reader) importAll(prefix string, list []token) {
	for len(list) > 0 {
		if list[0].text == "*" {
			r.wildcards = append(r.wildcards, prefix)
		}
		if !list[0].isName() {
			list = list[1:]
			continue
		}
		var name string
		name, list = dotted(list)
		r.hasPandas = r.hasPandas || strings.HasPrefix(prefix+name, "pandas")
		if len(list) > 1 && list[0].text == "as" {
			r.imports[list[1].text], list = prefix+name, list[2:]
		} else {
			top, _, _ := strings.Cut(name, ".")
			r.imports[top] = prefix + top
		}
	}
}

func dotted(tokens []token) (name string, rest []token) {
	if len(tokens) == 0 {
		return "", nil
	}
	name, rest = tokens[0].text, tokens[1:]
	for len(rest) > 1 && rest[0].text == "." {
		name, rest = name+"."+rest[1].text, rest[2:]
	}
	return name, rest
}

func (r *Reader) statement(s []token, use func(string)) {
	assigns := len(s) > 2 && s[0].isName() && s[1].text == "="
	assigned := unknown
	for i, t := range s {
		isKeyword := i+1 < len(s) && s[i+1].text == "="
		if t.isName() && !isKeyword && (i == 0 || s[i-1].text != ".") {
			if k := r.chain(s[i:], use); i == 2 {
				assigned = k
			}
		}
	}
	if assigns {
		r.variables[s[0].text] = assigned
	}
}

// chain follows a name through its attributes, calls and indexes, and returns
// the kind of the value at the end.
func (r *Reader) chain(tokens []token, use func(string)) kind {
	k, rest := r.variables[tokens[0].text], tokens[1:]
	if imported := r.resolve(tokens[0].text); imported != "" {
		var name string
		name, rest = dotted(tokens)
		name = imported + name[len(tokens[0].text):]
		library, _, _ := strings.Cut(name, ".")
		isListed := slices.Contains([]string{"numpy", "pandas", "scipy", "sklearn"}, library)
		if k = kindOf(name); isListed && !strings.HasSuffix(name, "__") {
			use(name)
			r.readKeywords(name, rest)
		}
	}
	for len(rest) > 0 {
		switch {
		case rest[0].span > 0:
			rest = rest[rest[0].span:]
		case rest[0].text == "." && len(rest) > 1:
			k = r.attribute(k, rest[1].text, len(rest) > 2 && rest[2].text == "(", use)
			rest = rest[2:]
		default:
			return k
		}
	}
	return k
}

func (r *Reader) resolve(local string) string {
	for _, prefix := range r.wildcards {
		if r.known(prefix + local) {
			return prefix + local
		}
	}
	return r.imports[local]
}

func kindOf(call string) kind {
	switch library, _, _ := strings.Cut(call, "."); {
	case call == "numpy.random.default_rng":
		return generator
	case call == string(legacy):
		return legacy
	case library == "pandas":
		return table
	case library == "numpy":
		return array
	case library == "sklearn":
		return unknown // its functions return arrays and tables
	}
	return opaque
}

// attribute reports an attribute of a value, and returns the kind of its result.
func (r *Reader) attribute(of kind, name string, isCalled bool, use func(string)) kind {
	owners := []string{string(of)}
	switch {
	case of == opaque:
		return opaque
	case of == table && (name == "values" || name == "to_numpy"):
		use("pandas.DataFrame.to_numpy")
		return array
	case of == table || of == unknown && r.hasPandas:
		owners = []string{string(table), "pandas.Series"}
	case of == array || of == unknown:
		owners = []string{"numpy"}
	}
	if of == unknown {
		owners = append(owners, "numpy", string(generator))
	}
	at := slices.IndexFunc(owners, func(owner string) bool { return r.known(owner + "." + name) })
	if at >= 0 && (isCalled || strings.HasSuffix(name, "loc")) {
		use(owners[at] + "." + name)
	} else if isCalled && of != unknown {
		use(string(of) + "." + name)
	}
	if of == generator || of == legacy {
		return array
	}
	return of
}
