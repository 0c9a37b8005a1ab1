package query

import (
	"slices"

	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// checkWindowClause checks the WINDOW clause, once the block's calls are bound.
func (b *block) checkWindowClause() {
	if len(b.sel.Windows) > 0 && !b.scope.callsWindow && !b.scope.hidden && !slices.ContainsFunc(b.sel.Items, mayHideCall) {
		b.refuse(b.sel.Windows[0], "WINDOW", "Hive rejects a WINDOW clause in a SELECT that calls no window function. Remove the clause.")
	}
	for _, named := range b.sel.Windows {
		if b.named[named.Name.Name] != named.Window {
			b.refuse(named.Name, "window "+named.Name.Name, "The window "+named.Name.Name+" is defined twice, so Hive rejects the statement. Rename one of them.")
		}
	}
}

func mayHideCall(item *ast.SelectItem) bool {
	return ast.Any(item, func(node ast.Node) bool {
		_, isHole := node.(*ast.Hole)
		return isHole
	})
}

// refuseWindowName rejects a name that leads to no window.
func (b *block) refuseWindowName(name *ast.Ident) {
	switch {
	case b.scope.hidden || name.Hole:
	case b.named[name.Name] == nil:
		b.refuse(name, "window "+name.Name, "No WINDOW clause of this SELECT defines the window "+name.Name+", so Hive rejects the statement. Define it, or write it out.")
	default:
		b.refuse(name, "window "+name.Name, "The window "+name.Name+" is defined in terms of itself, so Hive rejects the cycle. Write out one of the definitions.")
	}
}

// checkWindow checks a call against its window, with the named windows filled in.
func (b *block) checkWindow(node *ast.Call, spec ast.Window, call windowCall) {
	if spec.HasFrame() && !spec.Bounds.Hidden {
		if message, where := frameFault(node, spec); message != "" {
			b.reject(Rejection{Topic: Structure, Span: spec.Frame, Subject: "frame of " + node.Name, Message: message, Where: where})
		}
	}
	// Without a frame, ORDER BY implies a RANGE.
	byValue := !spec.Bounds.ByRows && !hive.LookupFunction(node.Name).IgnoresFrame() && !call.column.Expr.own
	if byValue && len(call.order) > 1 {
		b.refuseOn(before(hive.V21), spec.Order, "range of "+node.Name,
			"Hive rejects several ORDER BY keys in the window of "+node.Name+"(), unless its frame counts ROWS. Add ROWS UNBOUNDED PRECEDING if no rows tie.")
	}
	for _, key := range call.order {
		if key.Expr.Type.Kind == hive.Map || byValue && (key.Expr.Type.IsComplex() || key.Expr.Type.Kind == hive.Binary) {
			b.refuseWindowKey(key.Expr, "order")
		}
	}
	for _, key := range call.partition {
		if key.Type.Kind == hive.Map {
			b.refuseWindowKey(key, "partition")
		}
	}
	if args := call.column.Expr.Args; isOffsetCall(node) && len(args) > 1 {
		if offset, ok := args[1].integer(); ok && offset < 0 {
			b.refuse(node, node.Name, "Hive rejects a negative offset in "+node.Name+"(). To look the other way, swap lag() and lead().")
		}
	}
}

func (b *block) refuseWindowKey(key *Expr, verb string) {
	if key.Node != nil {
		b.reject(Rejection{Topic: Structure, Span: key.Node.Span(), Subject: "window key", Basis: b.typeBasis(key),
			Message: "Hive cannot " + verb + " this window by a value of type " + key.Type.String() + ", and rejects the statement. Use a part of it that has a primitive type."})
	}
}

// frameFault says why Hive rejects a frame, and where. The message is empty if it does not.
func frameFault(call *ast.Call, spec ast.Window) (message string, where sessionTest) {
	start, end := spec.Bounds.Start, spec.Bounds.End
	measures := !spec.Bounds.ByRows && (start != 0 && start != -ast.Unbounded || end != 0 && end != ast.Unbounded)
	switch {
	case start == ast.Unbounded:
		return "Hive rejects a frame that starts at UNBOUNDED FOLLOWING. Put the earlier bound first.", nil
	case end == -ast.Unbounded:
		return "Hive rejects a frame that ends at UNBOUNDED PRECEDING. Put the earlier bound first.", nil
	case start > end:
		// Hive 1.2 wants two PRECEDING bounds the other way round.
		return "Hive rejects a frame that starts after its end. Put the earlier bound first.",
			func(s session.Session) bool { return start >= 0 || s.Version() >= hive.V20 }
	case hive.LookupFunction(call.Name).IgnoresFrame() && (start != -ast.Unbounded || end != ast.Unbounded):
		return "Hive rejects a frame for " + call.Name + "(), which always sees its whole partition. Give it a window without ROWS or RANGE.", nil
	case measures && spec.Order == nil:
		return "Hive rejects RANGE with a distance in a window that has no ORDER BY. Add the key to measure by, or write ROWS.", since(hive.V40)
	case measures && len(spec.Order.Items) > 1:
		return "Hive rejects RANGE with a distance over several ORDER BY keys. Keep the one key to measure by, or write ROWS.", nil
	case spec.Bounds.WritesZero:
		return "Hive rejects a distance of 0 in a frame. Write CURRENT ROW.", func(s session.Session) bool { return s.Version() >= hive.V20 && s.Version() < hive.V40 }
	}
	return "", nil
}
