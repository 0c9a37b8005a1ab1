package query

import (
	"cmp"
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

const repeatedAlias = "repeated alias"

// claimAlias rejects a second table or subquery of one name in a FROM clause. A lateral view may repeat any.
func (r *resolver) claimAlias(s *scope, alias string, node ast.Node) {
	if alias == "" || ast.MayHoldHole(alias) {
		return
	}
	if rel := s.relation(alias); rel != nil && !rel.generated || s.withdrawn[alias] {
		r.refuse(node, repeatedAlias, "Two sources in FROM are called "+alias+", so Hive rejects the statement. Give each its own alias.")
	}
}

func (r *resolver) refuseRepeatedCTE(name *ast.Ident) {
	r.refuse(name, "cte "+name.Name, "Two CTEs of one WITH are called "+name.Name+", so Hive rejects the statement. Rename one of them.")
}

// searchedFields is the number of fields up to which comparing every pair is quicker than a map.
const searchedFields = 24

// repeatsIn returns the fields whose name an earlier field has.
func repeatsIn(fields []Field) (repeats []Field) {
	var seen map[string]bool
	if len(fields) > searchedFields {
		seen = make(map[string]bool, len(fields))
	}
	for i, field := range fields {
		repeated := seen[field.Name] && field.isNamed()
		if seen == nil {
			repeated = slices.ContainsFunc(fields[:i], func(f Field) bool { return f.Name == field.Name && f.isNamed() }) && field.isNamed()
		} else if field.isNamed() {
			seen[field.Name] = true
		}
		if repeated {
			repeats = append(repeats, field)
		}
	}
	return repeats
}

// isNamed reports a field that surely has its name in a subquery. A bare cast, for one, has it only under the optimizer.
func (f Field) isNamed() bool {
	if item, ok := f.Node.(*ast.SelectItem); ok && item.Alias == nil {
		switch ast.Unparen(item.Expr).(type) {
		case *ast.Column, *ast.Star:
		default:
			return false
		}
	}
	return f.Name != "" && !f.Column.Star && !f.misnamed() && !ast.MayHoldHole(f.Name)
}

// checkRepeats checks the columns of the subquery or CTE that was added to s last. listed says that
// a column list gave the names, which only the optimizer reads.
func (r *resolver) checkRepeats(s *scope, fields []Field, listed bool) {
	repeats := repeatsIn(fields)
	if len(repeats) == 0 {
		return
	}
	rel := s.relations[len(s.relations)-1]
	s.repeats, rel.repeated = true, map[string]bool{}
	for _, field := range repeats {
		rel.repeated[field.Name] = !r.renumbered[field.Name]
	}
	r.renumber(repeats)
	if !listed && (r.nested || !fetchesAll(r.query.Stmt)) {
		r.needDistinctNames(repeats[0], fields, optimizerNeed{Rejection: Rejection{Basis: rel.basis}, what: "a subquery"})
	}
}

// renumber notes that Hive gives repeated columns names of its own, so that further out they are not ambiguous.
func (r *resolver) renumber(repeats []Field) {
	for _, field := range repeats {
		if r.renumbered == nil {
			r.renumbered = map[string]bool{}
		}
		r.renumbered[field.Name] = true
	}
}

// checkBranchRepeats checks the branches of a set operation, which Hive makes subqueries of.
func (r *resolver) checkBranchRepeats(branches []output) {
	_, isSelect := r.query.Stmt.(*ast.Query)
	need := optimizerNeed{what: "a branch of a set operation"}
	inFirst := repeatsIn(branches[0].fields)
	if r.renumber(inFirst); isSelect && !r.nested {
		// Hive wraps these in SELECT *, if the first branch gives it no names to list.
		if need.where = since(hive.V20); len(inFirst) > 0 {
			return
		}
	}
	for _, branch := range branches {
		if repeats := repeatsIn(branch.fields); len(repeats) > 0 {
			need.Basis = branch.basis
			r.needDistinctNames(repeats[0], branch.fields, need)
			return
		}
	}
}

func (r *resolver) needDistinctNames(repeat Field, fields []Field, need optimizerNeed) {
	item, ok := repeat.Node.(*ast.SelectItem)
	if !ok {
		return
	}
	need.what, need.advice, need.nested = need.what+" with two columns called "+repeat.Name, "Rename or drop one of them.", true
	if confusesOldOptimizer(repeat, fields) {
		need.since = hive.V40
	}
	r.needOptimizer(Structure, item, need)
}

// confusesOldOptimizer reports a repeated name at which the optimizer gives up before Hive 4. It tells two
// columns apart only by their tables.
func confusesOldOptimizer(repeat Field, fields []Field) bool {
	item, ok := repeat.Node.(*ast.SelectItem)
	first := fields[slices.IndexFunc(fields, func(f Field) bool { return f.Name == repeat.Name })]
	return ok && !ast.IsStar(item.Expr) && (item.Alias != nil || !qualified(item.Expr) || first.Column == repeat.Column)
}

// confusingName returns the first name that confusesOldOptimizer in any of the statement's select lists, or "".
func (q *Query) confusingName() string {
	for _, op := range q.Ops {
		if project, ok := op.(*Project); ok && project.View == nil {
			if repeats := repeatsIn(project.Fields); len(repeats) > 0 && confusesOldOptimizer(repeats[0], project.Fields) {
				return repeats[0].Name
			}
		}
	}
	return ""
}

// fetchesAll reports a plain SELECT * from one source, whose names Hive does not look at.
func fetchesAll(stmt ast.Stmt) bool {
	q, ok := stmt.(*ast.Query)
	if !ok {
		return false
	}
	sel, ok := q.Body.(*ast.Select)
	return !ok || len(sel.Items) == 1 && ast.IsStar(sel.Items[0].Expr) && len(sortKeys(q)) == 0 && sel.GroupBy == nil && (sel.From == nil || len(sel.From.Joins) == 0)
}

// checkRepeatedUse rejects selecting a name that two columns of the block's only source have. Other clauses
// take the first, and so does a select list after a join, an aggregation or a window.
func (b *block) checkRepeatedUse(name *ast.Column) {
	word, rel, s := name.BareName(), b.scope.relations[0], b.scope
	if rel.repeated[word] && len(s.relations) == 1 && len(s.joins) == 0 && !b.sel.Distinct {
		b.reject(Rejection{Topic: Structure, Span: name.Span(), Subject: "ambiguous " + word, Basis: rel.basis,
			Where: func(in session.Session) bool {
				return b.optimizedHive4(in) && (b.sel.From != nil || len(b.query.Sinks) == 1) && !s.aggregates && !s.callsWindow
			},
			Message: rel.alias + " has two columns called " + word + ", so Hive rejects the name as ambiguous. Rename or drop one of them."})
	}
}

// checkName checks a name once it has been found to mean c.
func (b *block) checkName(name *ast.Column, c *Column, outer bool) {
	switch {
	case outer:
		b.checkOuterName(name)
	case b.scope.repeats && b.at == inSelect:
		b.checkRepeatedUse(name)
	case c.Op == nil && b.at == inGroupBy && b.isPattern(name.Parts[len(name.Parts)-1]) && b.quotesPatterns():
		b.refuse(name, "pattern", "Hive reads a name as a regular expression only in the select list, and rejects this one. Name the keys.")
	case c.Op == nil && isVirtual(c.Name) && !b.scope.knows(c.Name):
		b.checkVirtual(name)
	}
}

// checkColumnList rejects more names than a CTE has columns. Only the optimizer reads the list.
func (r *resolver) checkColumnList(out output, names []*ast.Ident) {
	if len(names) > len(out.fields) && !HasStar(out.fields) {
		r.reject(Rejection{Topic: Structure, Span: names[len(out.fields)].Span(), Subject: "column list", Basis: out.basis,
			Where: r.optimizerIsFinal,
			Message: "This list has " + estimate.Count(int64(len(names)), "name") + " for " + estimate.Count(int64(len(out.fields)), "column") +
				", so Hive rejects it. Give each column at most one name."})
	}
}

// checkDatabaseQualifier rejects database.table.column, which other engines accept.
func (r *resolver) checkDatabaseQualifier(name *ast.Column, c *Column) {
	if scan, ok := c.Op.(*Scan); ok && cmp.Or(scan.Key.DB, "default") == name.Parts[0].Name {
		r.refuse(name, "database qualifier", "Hive rejects a database before a column's table. Write "+name.Parts[1].Name+"."+name.Parts[2].Name+".")
	}
}

// checkStarQualifier rejects t.* where nothing is called t.
func (b *block) checkStarQualifier(star *ast.Star) {
	name := star.Qualifier[len(star.Qualifier)-1]
	if !b.scope.hidden && !name.Hole && b.scope.outer == nil && !slices.ContainsFunc(b.scope.relations, func(rel *relation) bool { return ast.MayHoldHole(rel.alias) }) {
		b.refuse(name, name.Name+".*", "Nothing in FROM is called "+name.Name+", so Hive rejects "+name.Name+".* here. Use the alias of a table or subquery.")
	}
}

// checkVirtual checks a name such as INPUT__FILE__NAME, which each table has and no subquery does.
func (b *block) checkVirtual(name *ast.Column) {
	word := name.BareName()
	switch {
	case word == "grouping__id":
		b.checkGroupingID(name)
	case len(name.Parts) > 1 || b.scope.hidden || word != "input__file__name" && word != "block__offset__inside__file":
	case len(b.scope.relations) > 1 && b.scope.relations[0].stored && b.scope.relations[1].stored:
		b.refuse(name, "ambiguous "+word, "Each table has its own "+strings.ToUpper(word)+", so Hive rejects it as ambiguous after a join. Put the table's alias before it.")
	case len(b.scope.relations) == 1 && !b.scope.relations[0].stored && !b.scope.relations[0].isOpen():
		b.refuse(name, word, "Only a table has "+strings.ToUpper(word)+", so Hive rejects it over a subquery, CTE or view. Select it where the table is read.")
	}
}

// checkPattern rejects a regular expression over column names that is malformed or matches no column.
func (b *block) checkPattern(name *ast.Ident, understood bool, basis *catalog.Table) {
	switch {
	case !b.quotesPatterns() || name.Hole:
	case strings.ContainsAny(name.Name[:1], "*+?"):
		b.refuse(name, "pattern", "Hive reads this name as a regular expression, and rejects it because it starts with "+name.Name[:1]+". Escape that character.")
	case understood:
		b.reject(Rejection{Topic: Structure, Span: name.Span(), Subject: "pattern", Basis: basis,
			Message: "Hive reads this name as a regular expression, and rejects it because no column matches. Correct it, or name the columns."})
	}
}

func (r *resolver) checkTransformColumns(node *ast.Transform, fields []Field) {
	if repeats := repeatsIn(fields); len(repeats) > 0 {
		r.refuse(node, "alias "+repeats[0].Name, "Two columns of the script's output are called "+repeats[0].Name+", so Hive rejects the statement. Rename one of them.")
	}
}
