package dbt

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/jinja"
)

// maxYAMLValues bounds the values that one file gives, which aliases can multiply.
const maxYAMLValues = 500_000

// readYAML returns a file of the project as Jinja sees it, or an empty Dict. Treat it as read-only.
func readYAML(files *host.Project, name string) *jinja.Dict {
	var document yaml.Node
	file, ok := files.Open(name)
	if !ok || yaml.Unmarshal([]byte(strings.ToValidUTF8(file.Text, "?")), &document) != nil || len(document.Content) == 0 {
		return &jinja.Dict{}
	}
	room := maxYAMLValues
	return asDict(fromYAML(document.Content[0], map[*yaml.Node]bool{}, &room))
}

func fromYAML(node *yaml.Node, open map[*yaml.Node]bool, room *int) jinja.Value {
	if *room--; *room < 0 || open[node] {
		return jinja.Unknown("")
	}
	switch node.Kind {
	case yaml.AliasNode:
		open[node] = true
		defer delete(open, node)
		return fromYAML(node.Alias, open, room)
	case yaml.SequenceNode:
		list := &jinja.List{}
		for _, item := range node.Content {
			list.Items = append(list.Items, fromYAML(item, open, room))
		}
		return list
	case yaml.MappingNode:
		dict := &jinja.Dict{}
		for i := 0; i < len(node.Content); i += 2 {
			setOrMerge(dict, node.Content[i].Value, fromYAML(node.Content[i+1], open, room))
		}
		return dict
	}
	return scalarOf(node)
}

func setOrMerge(dict *jinja.Dict, key string, value jinja.Value) {
	if key != "<<" {
		dict.Set(key, value)
		return
	}
	for _, merged := range asList(value) {
		for _, key := range asDict(merged).Keys {
			if _, isSet := dict.Values[key]; !isSet {
				dict.Set(key, valueAt(merged, key))
			}
		}
	}
}

func scalarOf(node *yaml.Node) jinja.Value {
	// dbt reads YAML 1.1, in which yes and no are booleans too.
	if word := strings.ToLower(node.Value); node.Style == 0 {
		switch word {
		case "true", "yes", "on", "false", "no", "off":
			return word == "true" || word == "yes" || word == "on"
		}
	}
	switch number, err := strconv.Atoi(node.Value); {
	case node.Tag == "!!null":
		return nil
	case node.Tag == "!!int" && err == nil:
		return number
	case node.Tag == "!!float":
		return jinja.Decimal(node.Value)
	}
	return jinja.NewString(node.Value)
}

// valueAt returns the value at a path of keys, or nil.
func valueAt(v jinja.Value, keys ...string) jinja.Value {
	for _, key := range keys {
		dict, ok := v.(*jinja.Dict)
		if !ok {
			return nil
		}
		v = dict.Values[key]
	}
	return v
}

// textAt returns the known text at a path of keys, or "".
func textAt(v jinja.Value, keys ...string) string {
	text, _ := jinja.Known(valueAt(v, keys...))
	return text
}

func asDict(v jinja.Value) *jinja.Dict {
	if dict, ok := v.(*jinja.Dict); ok {
		return dict
	}
	return &jinja.Dict{}
}

// asList reads a value that dbt takes alone or in a list.
func asList(v jinja.Value) []jinja.Value {
	switch v := v.(type) {
	case nil:
		return nil
	case *jinja.List:
		return v.Items
	}
	return []jinja.Value{v}
}

// mapStrings returns a copy of a value from YAML in which every string is changed.
func mapStrings(v jinja.Value, change func(jinja.String) jinja.Value) jinja.Value {
	switch v := v.(type) {
	case jinja.String:
		return change(v)
	case *jinja.List:
		list := &jinja.List{}
		for _, item := range v.Items {
			list.Items = append(list.Items, mapStrings(item, change))
		}
		return list
	case *jinja.Dict:
		dict := &jinja.Dict{}
		for _, key := range v.Keys {
			dict.Set(key, mapStrings(v.Values[key], change))
		}
		return dict
	}
	return v
}
