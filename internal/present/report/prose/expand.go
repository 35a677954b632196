package prose

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"
)

// A template's output carries two kinds of mark, made of control characters,
// which [Visible] has removed from everything else. A line mark gives the line
// of the source that follows, for errors. A value mark stands for a computed value
// until the Markdown is parsed, so that a star in an engine's name is not taken for markup.
const (
	lineMark   = "\x01"
	openValue  = "\x02"
	closeValue = "\x03"
	markFunc   = "_mark"
)

// valueMark also finds the stray control character that a reference such as &#2; gives.
var valueMark = regexp.MustCompile(openValue + `\d+` + closeValue + "|[" + lineMark + openValue + closeValue + "]")

// expansion is a template's output.
type expansion struct {
	lines []line
	// values has the computed values, by their marks.
	values map[string]string
}

func (e expansion) mark(value any) string {
	text := Visible(fmt.Sprint(value))
	if text == "" {
		return ""
	}
	mark := openValue + strconv.Itoa(len(e.values)) + closeValue
	e.values[mark] = text
	return mark
}

func (e expansion) restore(text string) string {
	return valueMark.ReplaceAllStringFunc(text, func(mark string) string { return e.values[mark] })
}

// line is a line of a template's output, and the place that it came from.
type line struct {
	file   string
	number int
	text   string
}

// expand executes a template.
func expand(name, source string, funcs template.FuncMap) (expansion, error) {
	e := expansion{values: map[string]string{}}
	t, err := template.New("prose").Funcs(funcs).Funcs(template.FuncMap{markFunc: e.mark}).Parse(source)
	if err != nil {
		return e, templateError{name, err}
	}
	for _, defined := range t.Templates() {
		addMarks(defined.Root, source)
	}
	var out strings.Builder
	if err := t.Execute(&out, struct{}{}); err != nil {
		return e, templateError{name, err}
	}
	number := 1
	for marked := range strings.SplitSeq(out.String(), "\n") {
		l := line{file: name, number: number}
		for i, part := range strings.Split(marked, lineMark) {
			if i%2 == 0 {
				l.text += part
				continue
			}
			number, _ = strconv.Atoi(part) // addMarks wrote it
			if strings.TrimSpace(l.text) == "" {
				l.number = number
			}
		}
		e.lines = append(e.lines, l)
	}
	return e, nil
}

// addMarks rewrites a parsed template so that its output is marked.
func addMarks(list *parse.ListNode, source string) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var branch parse.BranchNode
		switch node := node.(type) {
		case *parse.TextNode:
			first := 1 + strings.Count(source[:node.Pos], "\n")
			parts := strings.Split(string(node.Text), "\n")
			for i, part := range parts {
				parts[i] = lineMark + strconv.Itoa(first+i) + lineMark + part
			}
			node.Text = []byte(strings.Join(parts, "\n"))
		case *parse.ActionNode:
			if len(node.Pipe.Decl) == 0 {
				call := []parse.Node{parse.NewIdentifier(markFunc).SetPos(node.Pos)}
				node.Pipe.Cmds = append(node.Pipe.Cmds, &parse.CommandNode{NodeType: parse.NodeCommand, Pos: node.Pos, Args: call})
			}
		case *parse.IfNode:
			branch = node.BranchNode
		case *parse.RangeNode:
			branch = node.BranchNode
		case *parse.WithNode:
			branch = node.BranchNode
		}
		addMarks(branch.List, source)
		addMarks(branch.ElseList, source)
	}
}

// templateError is an error of text/template, cut down to file, line and cause.
type templateError struct {
	file string
	err  error
}

var templatePreamble = regexp.MustCompile(`^template: prose:(\d+)(?::\d+)?: (?:executing ".*?" (?:at <.*?>: error calling \w+: )?)?`)

func (e templateError) Error() string {
	message := e.err.Error()
	found := templatePreamble.FindStringSubmatch(message)
	if found == nil {
		return e.file + ": " + message
	}
	return e.file + ":" + found[1] + ": " + strings.Replace(message[len(found[0]):], "started at prose:", "started on line ", 1)
}

func (e templateError) Unwrap() error { return e.err }
