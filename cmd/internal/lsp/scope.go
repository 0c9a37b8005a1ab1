package lsp

import (
	"slices"

	"hadvise/advisor/catalog"
	"hadvise/sqlsets"
)

// The limits on what is read around a cursor, far above real use.
const (
	maxRelations = 256
	maxScopes    = 32
)

// relation is an item of a FROM clause, or a lateral view.
type relation struct {
	alias string
	// table is zero unless the item is a name, which may also be a CTE's.
	table catalog.Name
	// The tokens from first up to end can stand alone after FROM. aliasAt is the index of the alias, if one is written.
	first, end, aliasAt int
}

// scopes returns the relations of each query block around the cursor, innermost first.
func (c *cursor) scopes() (scopes [][]relation) {
	var open []int
	for i, t := range c.tokens[:c.at] {
		if t.Word == "(" {
			open = append(open, i)
		} else if t.Word == ")" && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	var blocks []tokenRange
	for _, i := range slices.Backward(open[max(len(open)-maxScopes, 0):]) {
		if !slices.Contains([]string{"extract", "trim", "substring"}, c.tokens.word(i-1)) { // The FROM in these functions names no table.
			blocks = append(blocks, tokenRange{i + 1, c.tokens.after(i)})
		}
	}
	for _, block := range append(blocks, tokenRange{0, len(c.tokens)}) {
		if relations := c.tokens.relations(c.branchOf(block), false, 0); len(relations) > 0 {
			scopes = append(scopes, relations)
		}
	}
	return scopes
}

// branchOf narrows a block to the branch of its set operations that holds the cursor.
func (c *cursor) branchOf(block tokenRange) tokenRange {
	for i := block.from; i < block.to; i = c.tokens.after(i) {
		if !slices.Contains([]string{"union", "intersect", "except", "minus"}, c.tokens.word(i)) {
			continue
		}
		if i > c.at {
			return tokenRange{block.from, i}
		}
		block.from = i + 1
	}
	return block
}

var clauseWords = []string{"select", "insert", "where", "group", "having", "window", "qualify", "order", "sort", "cluster", "distribute", "limit", "set"}

// relations returns the relations of a query block. inFrom says that the block starts inside FROM, as a join in
// parentheses does.
func (t tokens) relations(block tokenRange, inFrom bool, depth int) (found []relation) {
	expects, itemStart := inFrom, block.from
	for i := block.from; i < block.to && len(found) < maxRelations; i = t.after(i) {
		switch word := t.word(i); {
		case t.startsRelation(i):
			inFrom, expects = true, true
		case word == "lateral" && t.word(i+1) == "view":
			view := t.lateralView(itemStart, i)
			found, i, expects = append(found, view), view.end-1, false
		case slices.Contains(clauseWords, word):
			inFrom, expects = false, false
		case word == ",":
			expects = inFrom
		case expects && word == "(" && !t.startsQuery(i+1) && depth < maxScopes:
			found, expects = append(found, t.relations(tokenRange{i + 1, t.after(i)}, true, depth+1)...), false
		case expects && (word == "(" || t.isName(i)):
			found, itemStart, expects = append(found, t.relationAt(i)), i, false
		}
	}
	return found
}

// startsRelation reports a keyword that a relation follows.
func (t tokens) startsRelation(i int) bool {
	switch t.word(i) {
	case "from":
		return t.word(i-1) != "distinct" || t.word(i-2) == "select"
	case "join":
		return true
	case "update":
		return i == 0
	case "into", "using":
		return t.word(0) == "merge"
	}
	return false
}

func (t tokens) startsQuery(i int) bool {
	for t.word(i) == "(" {
		i++
	}
	return slices.Contains([]string{"select", "with", "from", "values"}, t.word(i))
}

func (t tokens) relationAt(first int) relation {
	r := relation{first: first, end: t.after(first), aliasAt: -1}
	if parts := t.parts(first); len(parts) > 0 {
		r.table, r.end = nameOf(parts), first+2*len(parts)-1
		r.alias = r.table.Table
	}
	next := r.end
	if t.word(next) == "tablesample" {
		next = t.after(next + 1)
	}
	if t.word(next) == "as" {
		next++
	}
	if t.isAlias(next) {
		r.alias, r.aliasAt, r.end = t[next].Name(), next, next+1
	}
	return r
}

func (t tokens) isAlias(i int) bool {
	word := t.word(i)
	return t.isName(i) && !sqlsets.Reserved(word) && !slices.Contains(clauseWords, word) && word != "minus"
}

// lateralView reads LATERAL VIEW [OUTER] f(...) alias [AS a, b]. Its relation starts with the item that it is applied to.
func (t tokens) lateralView(itemStart, keyword int) relation {
	call := keyword + 2
	if t.word(call) == "outer" {
		call++
	}
	r := relation{first: itemStart, end: min(t.after(call+2*len(t.parts(call))-1), len(t)), aliasAt: -1}
	if r.end = max(r.end, keyword+2); t.isAlias(r.end) {
		r.alias, r.aliasAt, r.end = t[r.end].Name(), r.end, r.end+1
	}
	for separator := "as"; t.word(r.end) == separator && t.isName(r.end+1); separator = "," {
		r.end += 2
	}
	return r
}

// cte is a common table expression: name AS (...).
type cte struct {
	name string
	tokenRange
}

// ctes returns the CTEs of the whole statement.
func (t tokens) ctes() (found []cte) {
	for i := 1; i < len(t) && len(found) < maxRelations; i++ {
		if t.word(i-1) != "with" && t.word(i-1) != "," || !t.isName(i) {
			continue
		}
		as := i + 1
		if t.word(as) == "(" && t.isName(as+1) && (t.word(as+2) == "," || t.word(as+2) == ")") {
			as = t.after(as)
		}
		if t.word(as) == "as" && t.word(as+1) == "(" && t.startsQuery(as+2) {
			found = append(found, cte{t[i].Name(), tokenRange{i, t.after(as + 1)}})
		}
	}
	return found
}

// cteNamed returns the CTE that a table's name means, if any.
func (c *cursor) cteNamed(name catalog.Name) (cte, bool) {
	for _, e := range slices.Backward(c.tokens.ctes()) {
		if name.DB == "" && e.name == name.Table && e.to <= c.at {
			return e, true
		}
	}
	return cte{}, false
}

// relationNamed returns the nearest relation with an alias, or nil.
func (c *cursor) relationNamed(alias string) *relation {
	for _, r := range slices.Concat(c.scopes()...) {
		if r.alias == alias {
			return &r
		}
	}
	return nil
}
