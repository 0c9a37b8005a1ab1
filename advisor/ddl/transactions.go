package ddl

import (
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

const txnManagerSetting = "hive.txn.manager"

// needTransactions rejects the statement when the script or a site file chooses DummyTxnManager. That is also Hive's
// default, but the default does not count, because every cluster with transactional tables has changed it.
func (c *checker) needTransactions(at ast.Node, action string) rejection {
	return c.reject(at, "manager", "Hive refuses to %s while %s is DummyTxnManager. Set it to org.apache.hadoop.hive.ql.lockmgr.DbTxnManager.", action, txnManagerSetting).
		where(func(s session.Session) bool {
			manager := s.Get(txnManagerSetting)
			return manager.IsSet() && strings.HasSuffix(manager.Value, ".DummyTxnManager")
		})
}

// lacksTransactions reports a table that is surely not transactional.
func (c *checker) lacksTransactions(t *catalog.Table) bool {
	profile := c.Session.Profile()
	return t.ACID == catalog.NotACID || t.CreatedWithoutTransactions() && !profile.IsAny() && !profile.Allows(session.TransactionalByDefault, false) &&
		!c.Session.SetsTableDefaults()
}

const externalTransactional = "An external table cannot be transactional, so Hive rejects the statement. Make it a managed table, or a plain external one."

// transactionalTable checks a table that a property has just made transactional.
func (c *checker) transactionalTable(at *ast.Property, s *catalog.Schema, basis *catalog.Table) {
	refuse := func(message string) rejection {
		return c.reject(at, "transactional", "%s", message).on(basis).whenRun().since(hive.V20)
	}
	_, kindGiven := s.Properties["transactional_properties"]
	switch {
	case s.External == catalog.Yes:
		refuse(externalTransactional)
	case !kindGiven && c.storedAsNoneOf(s, catalog.ORC):
		refuse("A fully transactional table must be stored as ORC, so Hive rejects the statement. Use ORC or, from Hive 3, add 'transactional_properties'='insert_only'.")
	case !kindGiven && s.SortColumns != nil:
		refuse("A fully transactional table cannot be sorted, so Hive rejects the statement. Remove SORTED BY.").since(hive.V30)
	case s.Bucketed == catalog.No:
		refuse("Before Hive 3 a transactional table must have buckets. Add CLUSTERED BY (...) INTO n BUCKETS.").before(hive.V30)
	}
	c.needTransactions(at, "create a transactional table").since(hive.V30)
}
