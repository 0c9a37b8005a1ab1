package ddl

import (
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/typo"
	"hadvise/sqlsets/ast"
)

// format checks ROW FORMAT, STORED AS and STORED BY.
func (c *checker) format(format *ast.Format) {
	if end := format.LineEnd; end != nil && !end.Hole && end.Value != "\n" && end.Value != "10" {
		c.reject(end, "line end", `Hive accepts only '\n' after LINES TERMINATED BY. Remove the clause. Hive reads lines that end in \r\n without it.`)
	}
	c.formatName(format.StoredAs)
	switch handler := format.StoredBy; {
	case handler == nil || handler.Hole:
	case !strings.Contains(handler.Value, ".") && !strings.EqualFold(handler.Value, "iceberg") && !strings.ContainsAny(c.File.Slice(handler.At), `'"$`):
		c.reject(handler, "handler", "Hive knows no storage handler called %s. Write ICEBERG, or the handler's class in quotes.", handler.Value)
	case format.StoredAs != nil && isLimitedHandler(handler.Value):
		c.reject(format.StoredAs, "handler", "This storage handler chooses its own format, so Hive rejects STORED AS beside it. Remove that clause.")
	}
	if class := format.OutputFormat; class != nil && format.StoredBy == nil && !mayWriteRows(class.Value) {
		c.reject(class, "output format", "Hive cannot write a table with this class, which is not a HiveOutputFormat. For text, name org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat.")
	}
}

// mayWriteRows reports whether a class may be a HiveOutputFormat. Java's and Hadoop's are not, but Hive
// replaces SequenceFileOutputFormat with its own.
func mayWriteRows(class string) bool {
	foreign := strings.HasPrefix(class, "java.") || strings.HasPrefix(class, "org.apache.hadoop.mapred")
	return !foreign || ast.MayHoldHole(class) || class == "org.apache.hadoop.mapred.SequenceFileOutputFormat"
}

func (c *checker) formatName(name *ast.Ident) {
	if name == nil || name.Hole {
		return
	}
	switch name.Name {
	case "textfile", "sequencefile", "rcfile", "orc", "orcfile", "parquet", "parquetfile", "avro", "avrofile":
	case "jsonfile":
		c.reject(name, "format", "Hive has no format JSONFILE before 4.0. Use TEXTFILE with a JSON SerDe.").before(hive.V32)
	default:
		found := c.reject(name, "format", "Hive has no format %s. Write TEXTFILE, SEQUENCEFILE, RCFILE, ORC, PARQUET or AVRO.", strings.ToUpper(name.Name))
		if found.Possible = !isMistakenFormat(name.Name); found.Possible {
			found.Message += " If a jar on your cluster adds this format, ignore the finding."
		}
	}
}

// isMistakenFormat reports a typo for one of Hive's formats, or another engine's name for one. A jar may add any other name.
func isMistakenFormat(name string) bool {
	formats := []string{"textfile", "sequencefile", "rcfile", "orc", "orcfile", "parquet", "avro", "jsonfile"}
	return slices.Contains([]string{"text", "txt", "csv", "csvfile", "tsv", "json", "sequence", "seq", "rc", "gzip", "snappy"}, name) ||
		typo.Nearest(name, slices.Values(formats), typo.AllowedSlips(name)) != nil
}

func (c *checker) location(path *ast.Literal) {
	if path != nil && path.Value == "" && !c.HasVariableIn(path.At) {
		c.reject(path, "location", "Hive rejects an empty LOCATION. Give a folder, or remove the clause.")
	}
}

const relativeLocation = "Hive rejects a relative path in this LOCATION. Write the whole path, starting with / or a scheme."

func (c *checker) isRelative(path *ast.Literal) bool {
	return path != nil && path.Value != "" && !path.Hole && !c.HasVariableIn(path.At) && path.Value[0] != '/' && !strings.ContainsAny(path.Value, ":%<@#")
}

func (c *checker) buckets(clause *ast.Buckets, table string, columns []string, basis *catalog.Table) {
	if clause == nil {
		return
	}
	owner := table + " outside its partition columns"
	c.needColumns("CLUSTERED BY", clause.Columns, owner, columns, basis)
	for _, item := range clause.Sort {
		c.needColumns("SORTED BY", item.Expr.(*ast.Column).Parts, owner, columns, basis)
		if item.Nulls == "last" && !item.Desc || item.Nulls == "first" && item.Desc {
			c.reject(item, "nulls", "In SORTED BY Hive always treats NULL as the lowest value, and rejects this order. Remove NULLS %s.", strings.ToUpper(item.Nulls))
		}
	}
}

func (c *checker) skew(clause *ast.Skew, table string, columns []string, basis *catalog.Table) {
	if clause == nil {
		return
	}
	c.needColumns("SKEWED BY", clause.Columns, table+" outside its partition columns", columns, basis)
	c.distinctColumns(clause.Columns)
	for _, value := range clause.Values {
		if len(value) != len(clause.Columns) && !c.HasVariableIn(clause.At) {
			c.reject(value[0], "skewed values", "Each value after ON needs one item for each skewed column, and this has %d for %d. Put each value's items in parentheses.",
				len(value), len(clause.Columns))
			return
		}
	}
}

// schemeOf returns what stands before :/ in a path, or "".
func schemeOf(path *ast.Literal) string {
	scheme, _, ok := strings.Cut(path.Value, ":/")
	if !ok || ast.MayHoldHole(scheme) || strings.ContainsAny(scheme, "/%") {
		return ""
	}
	return scheme
}
