package query

import "hadvise/advisor/session"

// costBased reports whether Calcite rewrites the query first. An unknown value counts as the usual one.
func (r *resolver) costBased() bool {
	on, known := r.session.Bool("hive.cbo.enable")
	return on || !known
}

func (r *resolver) groupsByPosition() bool {
	return r.session.On("hive.groupby.position.alias") || r.session.On("hive.groupby.orderby.position.alias")
}

func (r *resolver) ordersByPosition() bool {
	return r.session.On("hive.orderby.position.alias") || r.session.On("hive.groupby.orderby.position.alias")
}

// clockVaries reports whether unix_timestamp() reads the clock for each row. Since Hive 2 it is a constant.
func (r *resolver) clockVaries() bool { return r.session.Version() < session.Version23 }

func (r *resolver) checksCardinality() bool {
	on, known := r.session.Bool("hive.merge.cardinality.check")
	return on || !known
}
