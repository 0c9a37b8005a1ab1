package catalog

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"hadvise/sqlsets/source"
)

// fill takes from other what s does not know.
func (s *Schema) fill(other *Schema) {
	if s.Columns == nil && !s.IsView {
		s.Origin, s.DefinedIn, s.Loose, s.Columns = other.Origin, other.DefinedIn, other.Loose, other.Columns
	}
	if other.IsView && s.View == nil && (s.IsView || s.Format == "") {
		s.IsView, s.View, s.ViewDB = true, other.View, other.ViewDB
	}
	if s.Partitioned == Unknown || s.Partitioned == other.Partitioned && s.PartitionColumns == nil {
		s.Partitioned, s.PartitionColumns = other.Partitioned, other.PartitionColumns
	}
	if s.Bucketed == Unknown {
		s.Bucketed, s.Buckets, s.BucketColumns, s.SortColumns = other.Bucketed, other.Buckets, other.BucketColumns, other.SortColumns
	}
	if s.Skew.Columns == nil {
		s.Skew = other.Skew
	}
	if s.Properties == nil {
		s.Properties = other.Properties
	}
	s.fillStorage(other)
	s.DefaultFormat = s.Format == "" && other.DefaultFormat
	s.SerDe, s.StorageHandler = cmp.Or(s.SerDe, other.SerDe), cmp.Or(s.StorageHandler, other.StorageHandler)
	s.HeaderLines, s.FooterLines = cmp.Or(s.HeaderLines, other.HeaderLines), cmp.Or(s.FooterLines, other.FooterLines)
	s.Location, s.External = cmp.Or(s.Location, other.Location), cmp.Or(s.External, other.External)
	s.Materialized = s.Materialized || other.Materialized
}

// fillStorage takes from other what DDL commonly leaves to the cluster's defaults.
func (s *Schema) fillStorage(other *Schema) {
	if s.Format == "" && other.Format != "" {
		s.Format, s.InputFormat, s.DefaultFormat = other.Format, other.InputFormat, false
	}
	if s.Format == other.Format || other.Format == "" {
		s.Compression = cmp.Or(s.Compression, other.Compression)
	}
	s.ACID = cmp.Or(s.ACID, other.ACID)
}

// agreed returns what two definitions of one table agree on. The rest is unknown.
func agreed(a, b Schema) Schema {
	s := Schema{
		Origin: a.Origin, DefinedIn: a.DefinedIn, Loose: a.Loose || b.Loose,
		Columns:     agreedColumns(a.Columns, b.Columns),
		Partitioned: same(a.Partitioned, b.Partitioned), PartitionColumns: agreedColumns(a.PartitionColumns, b.PartitionColumns),
		Format: same(a.Format, b.Format), DefaultFormat: a.DefaultFormat && b.DefaultFormat,
		InputFormat: same(a.InputFormat, b.InputFormat), SerDe: same(a.SerDe, b.SerDe),
		StorageHandler: same(a.StorageHandler, b.StorageHandler), Compression: same(a.Compression, b.Compression),
		HeaderLines: same(a.HeaderLines, b.HeaderLines), FooterLines: same(a.FooterLines, b.FooterLines),
		Location: same(a.Location, b.Location), External: same(a.External, b.External), ACID: same(a.ACID, b.ACID),
		IsView: a.IsView && b.IsView, Materialized: a.Materialized && b.Materialized,
	}
	if a.Bucketed == b.Bucketed && a.Buckets == b.Buckets && slices.Equal(a.BucketColumns, b.BucketColumns) {
		s.Bucketed, s.Buckets, s.BucketColumns = a.Bucketed, a.Buckets, a.BucketColumns
		if slices.Equal(a.SortColumns, b.SortColumns) {
			s.SortColumns = a.SortColumns
		}
	}
	if reflect.DeepEqual(a.Skew, b.Skew) {
		s.Skew = a.Skew
	}
	if a.ViewDB == b.ViewDB && sameTree(reflect.ValueOf(a.View), reflect.ValueOf(b.View)) {
		s.View, s.ViewDB = a.View, a.ViewDB
	}
	s.Properties = maps.Clone(a.Properties)
	maps.DeleteFunc(s.Properties, func(key, value string) bool { return b.Properties[key] != value })
	return s
}

func same[T comparable](a, b T) (agreed T) {
	if a == b {
		return a
	}
	return agreed
}

// agreedColumns keeps the names when only some types are in dispute.
func agreedColumns(a, b []Column) []Column {
	if !slices.EqualFunc(a, b, func(a, b Column) bool { return a.Name == b.Name }) {
		return nil
	}
	columns := slices.Clone(a)
	for i := range columns {
		columns[i].Type = same(a[i].Type, b[i].Type)
	}
	return columns
}

// sameTree compares two syntax trees, wherever in their files they lie.
func sameTree(a, b reflect.Value) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return a.IsValid() == b.IsValid() && !a.IsValid()
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		return sameTree(a.Elem(), b.Elem())
	case reflect.Struct:
		return a.Type() == reflect.TypeFor[source.Span]() || sameParts(a.NumField(), a.Field, b.Field)
	case reflect.Slice, reflect.Array:
		return a.Len() == b.Len() && sameParts(a.Len(), a.Index, b.Index)
	}
	return a.Comparable() && a.Equal(b)
}

func sameParts(n int, a, b func(int) reflect.Value) bool {
	for i := range n {
		if !sameTree(a(i), b(i)) {
			return false
		}
	}
	return true
}
