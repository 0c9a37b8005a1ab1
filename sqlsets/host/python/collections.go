package python

import (
	"slices"

	"hadvise/sqlsets/host/python/syntax"
)

// itemsOf returns the known items that a loop over a value gets, and whether there may be more.
func itemsOf(v value) (items []value, open bool) {
	switch v := v.(type) {
	case *list:
		return v.items, v.open
	case *dict:
		return v.keys, len(v.keys) == 0
	}
	return nil, true
}

func (in *interpreter) appendItem(l *list, item value) {
	l.items, l.open = append(l.items, item), l.open || in.frame.openLoops > l.startedIn
}

func (in *interpreter) extend(l *list, more value) {
	in.spread(l, more)
	l.open = l.open || in.frame.openLoops > l.startedIn
}

// spread adds the items of a value to a new list.
func (in *interpreter) spread(l *list, more value) {
	if items, open := itemsOf(more); in.spend(len(items)) {
		l.items, l.open = append(l.items, items...), l.open || open
	}
}

func (in *interpreter) listOf(x *syntax.List) *list {
	l := &list{isTuple: x.IsTuple, startedIn: in.frame.openLoops}
	for _, item := range x.Items {
		if starred, ok := item.(*syntax.Unary); ok && starred.Op == "*" {
			in.spread(l, in.eval(starred.X))
		} else {
			l.items = append(l.items, in.eval(item))
		}
	}
	return l
}

func (in *interpreter) comprehension(x *syntax.Comprehension) value {
	l, d, outer := &list{startedIn: in.frame.openLoops}, &dict{}, in.frame.scope
	in.frame.scope = newScope(outer, outer.module)
	var run func(loops []syntax.Generator)
	run = func(loops []syntax.Generator) {
		if len(loops) == 0 {
			if in.appendItem(l, in.eval(x.Item)); x.Key != nil {
				d.set(in.eval(x.Key), l.items[len(l.items)-1])
			}
			return
		}
		in.iterate(&loops[0], in.eval(loops[0].Source), loops[0].Source, func(item value) bool {
			in.assign(loops[0].Target, item)
			for _, test := range loops[0].Tests {
				isTrue, known := truth(in.eval(test))
				if l.open = l.open || !known; known && !isTrue {
					return true
				}
			}
			run(loops[1:])
			return true
		})
	}
	run(x.Loops)
	if in.frame.scope = outer; x.Key != nil {
		return d
	}
	return l
}

func (in *interpreter) item(container, key value, x syntax.Expr) value {
	index, isNumber := key.(int)
	switch container := container.(type) {
	case *unknown:
		if name, known := knownString(key); known {
			return container.member(name)
		}
	case *dict:
		if found := container.get(key); found != nil {
			return in.usedAt(found, x)
		}
		if name, known := knownString(key); known {
			return &unknown{name: name, at: in.at(x.Span()), engine: engineNamed(name)}
		}
		return in.pickStatement(container.values, key, x)
	case *list:
		if index < 0 {
			index += len(container.items)
		}
		if isNumber && !container.open && 0 <= index && index < len(container.items) {
			return in.usedAt(container.items[index], x)
		}
		return in.pickStatement(container.items, key, x)
	}
	return in.derivedUnknown(container, x)
}

// pickStatement returns one of the statements that an unknown key may pick. Each run takes another.
func (in *interpreter) pickStatement(values []value, key value, x syntax.Expr) (picked value) {
	if _, known := keyOf(key); !known && in.holdsSQL(&list{items: values}) {
		in.choose(x, len(values), func(index int) { picked = values[index] })
	}
	return picked
}

func (in *interpreter) setItem(container, key, v value, x syntax.Expr) {
	switch container := container.(type) {
	case *dict:
		if name, known := knownString(key); known {
			v = in.assignedTo(v, name, x)
		}
		container.set(key, v)
	case *list:
		if index, ok := key.(int); ok && 0 <= index && index < len(container.items) {
			container.items[index] = v
		} else {
			container.items, container.open = append(container.items, v), true
		}
	default:
		in.noteStray(v, anyEngine)
	}
}

func (in *interpreter) slice(x *syntax.Slice) value {
	whole := in.eval(x.X)
	from, to := in.sliceBound(x.From, 0), in.sliceBound(x.To, maxSteps*bytesPerStep)
	if from == nil || to == nil {
		return in.derivedUnknown(whole, x)
	}
	switch whole := whole.(type) {
	case text:
		if part, ok := in.substring(whole, from.(int), to.(int)); ok {
			return part
		}
	case *list:
		if start, end := clamp(from.(int), to.(int), len(whole.items)); !whole.open && in.spend(end-start) {
			return &list{items: slices.Clone(whole.items[start:end]), isTuple: whole.isTuple}
		}
	}
	return in.derivedUnknown(whole, x)
}

// sliceBound returns a slice's bound as an int, or nil.
func (in *interpreter) sliceBound(x syntax.Expr, absent int) value {
	if x == nil {
		return absent
	}
	if number, ok := in.eval(x).(int); ok {
		return number
	}
	return nil
}

func clamp(from, to, length int) (start, end int) {
	place := func(index int) int {
		if index < 0 {
			index += length
		}
		return min(max(index, 0), length)
	}
	return place(from), max(place(from), place(to))
}

func (in *interpreter) listMethod(l *list, name string, args arguments) value {
	switch name {
	case "append", "add":
		in.appendItem(l, args.value(0))
	case "extend", "update":
		in.extend(l, args.value(0))
	case "insert":
		index, known := args.value(0).(int)
		at, _ := clamp(index, 0, len(l.items))
		in.spend(len(l.items))
		l.items, l.open = slices.Insert(slices.Clip(l.items), at, args.value(1)), l.open || !known
	case "copy":
		in.spend(len(l.items))
		return &list{items: slices.Clone(l.items), open: l.open}
	case "index", "count":
	default:
		l.open = true
	}
	return nil
}

func (in *interpreter) zip(columns ...value) *list {
	rows := &list{}
	for i := 0; i < maxRounds && len(columns) > 0 && in.spend(len(columns)); i++ {
		row := &list{isTuple: true}
		for _, column := range columns {
			items, open := itemsOf(column)
			if rows.open = rows.open || open; i >= len(items) {
				return rows
			}
			row.items = append(row.items, items[i])
		}
		rows.items = append(rows.items, row)
	}
	rows.open = true
	return rows
}
