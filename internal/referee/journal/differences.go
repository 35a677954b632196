package journal

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// differences describes, field by field, how what is wanted now differs from
// what a journal holds. It returns "" if their JSON is the same.
func differences(stored, wanted any) (string, error) {
	const shown = 4
	was, err := flatten(stored)
	if err != nil {
		return "", err
	}
	now, err := flatten(wanted)
	if err != nil {
		return "", err
	}
	both := maps.Clone(was)
	maps.Copy(both, now)
	var changes []string
	for _, path := range slices.Sorted(maps.Keys(both)) {
		if was[path] != now[path] && (!isZero(was[path]) || !isZero(now[path])) {
			changes = append(changes, fmt.Sprintf("%s was %s and is now %s", path, describe(path, was[path]), describe(path, now[path])))
		}
	}
	if len(changes) > shown {
		changes = append(changes[:shown], fmt.Sprintf("and %d more", len(changes)-shown))
	}
	return strings.Join(changes, "; "), nil
}

// SameBut reports whether two plans differ in nothing but one key of their settings.
func (p Plan) SameBut(other Plan, key string) bool {
	for _, plan := range []*Plan{&p, &other} {
		var settings map[string]json.RawMessage
		if plan.DecodeSettings(&settings) != nil {
			return false
		}
		delete(settings, key)
		plan.Settings, _ = json.Marshal(settings) // it has just been JSON
		plan.Defaults = nil
	}
	changes, err := differences(p, other)
	return changes == "" && err == nil
}

// isZero lets a journal resume under a later version, whose new settings it lacks.
func isZero(leaf any) bool {
	return leaf == nil || leaf == false || leaf == "" || leaf == json.Number("0")
}

func describe(path string, value any) string {
	switch value := value.(type) {
	case nil:
		return "unset"
	case string:
		return fmt.Sprintf("%.70q", value)
	case json.Number:
		if n, err := value.Int64(); err == nil && strings.HasSuffix(path, "_ns") {
			return time.Duration(n).String()
		}
	}
	return fmt.Sprint(value)
}

// flatten returns each leaf of a value's JSON under its path, such as "engines[0].name".
func flatten(value any) (map[string]any, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return nil, err
	}
	leaves := map[string]any{}
	var walk func(path string, node any)
	walk = func(path string, node any) {
		switch node := node.(type) {
		case map[string]any:
			for key, child := range node {
				walk(path+"."+key, child)
			}
		case []any:
			for i, child := range node {
				walk(fmt.Sprintf("%s[%d]", path, i), child)
			}
		default:
			leaves[strings.TrimPrefix(path, ".")] = node
		}
	}
	walk("", tree)
	return leaves, nil
}
