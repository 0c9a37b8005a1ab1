package oozie

import (
	"encoding/xml"
	"errors"
	"html"
	"io"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/properties"
	"hadvise/sqlsets/source"
)

// maxNesting is how deep elements may nest. Oozie's schemas need six levels.
const maxNesting = 100

// element is an XML element, without its namespace and attributes.
type element struct {
	name     string
	span     source.Span
	children []*element
	// data are the runs of text that stand directly in it.
	data []source.Location
}

// document is a parsed file.
type document struct {
	root     *element
	comments []host.Comment
}

// parseXML returns a file's tree, or the offset at which it stops being XML.
func parseXML(file host.File) (doc document, faultAt int, err error) {
	decoder := xml.NewDecoder(strings.NewReader(asASCII(file.Text)))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	top := &element{}
	open, uncovered := []*element{top}, 0
	var coveredBy []*element
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		at, parent := file.At(start, int(decoder.InputOffset())), open[len(open)-1]
		if errors.Is(err, io.EOF) && len(top.children) > 0 {
			break
		}
		if err != nil {
			return document{}, at.Span.End, errors.New("the XML is not well-formed at this line; mend it to have the workflow checked")
		}
		if len(open) > maxNesting {
			return document{}, at.Span.End, errors.New("the XML nests deeper than any workflow can; look for elements that are never closed")
		}
		switch token := token.(type) {
		case xml.StartElement:
			child := &element{name: token.Name.Local, span: at.Span}
			parent.children, open = append(parent.children, child), append(open, child)
			for ; uncovered > 0; uncovered-- {
				coveredBy = append(coveredBy, child)
			}
		case xml.EndElement:
			parent.span.End, open = at.Span.End, open[:len(open)-1]
		case xml.CharData:
			parent.data = append(parent.data, at)
		case xml.Comment:
			if strings.Contains(string(token), "hadvise") {
				doc.comments, uncovered = append(doc.comments, host.Comment{Span: at.Span}), uncovered+1
			}
		}
	}
	for i, next := range coveredBy {
		doc.comments[i].Covers = next.span
	}
	doc.root = top.children[0]
	return doc, 0, nil
}

// asASCII hides the bytes of other alphabets, so that the decoder takes any encoding and keeps the offsets.
func asASCII(text string) string {
	masked := []byte(text)
	for i, c := range masked {
		if c >= 0x80 {
			masked[i] = '_'
		}
	}
	return string(masked)
}

// all returns the children that have a name. Like child and text, it accepts a nil element.
func (e *element) all(name string) (found []*element) {
	if e == nil {
		return nil
	}
	for _, child := range e.children {
		if child.name == name {
			found = append(found, child)
		}
	}
	return found
}

func (e *element) child(name string) *element {
	if found := e.all(name); len(found) > 0 {
		return found[0]
	}
	return nil
}

// text returns what the element holds, trimmed as Oozie trims it.
func (e *element) text() host.Text {
	if e == nil {
		return host.Text{}
	}
	var parts []host.Text
	for _, at := range e.data {
		if strings.HasPrefix(at.File.Slice(at.Span), "<![CDATA[") {
			at.Span = source.Span{Start: at.Span.Start + len("<![CDATA["), End: at.Span.End - len("]]>")}
			parts = append(parts, host.Copy(at, escapeCDATA))
		} else {
			parts = append(parts, decodeEntities(at)...)
		}
	}
	return host.Join(parts...).TrimSpace()
}

func decodeEntities(at source.Location) (parts []host.Text) {
	take := func(length int) source.Location {
		at.Span.Start += length
		return source.Location{File: at.File, Span: source.Span{Start: at.Span.Start - length, End: at.Span.Start}}
	}
	for {
		plain, rest, found := strings.Cut(at.File.Slice(at.Span), "&")
		parts = append(parts, host.Copy(take(len(plain)), escapeText))
		if !found {
			return parts
		}
		entity := take(len("&;") + strings.IndexByte(rest, ';'))
		parts = append(parts, host.Decoded(html.UnescapeString(at.File.Slice(entity.Span)), entity, escapeText))
	}
}

// escapeCDATA also refuses ${, which Oozie would evaluate.
func escapeCDATA(text string) (string, bool) {
	return text, !strings.Contains(text, "]]>") && !strings.Contains(text, "${")
}

func escapeText(text string) (string, bool) {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text), !strings.Contains(text, "${")
}

// properties returns the <property> children that have a value.
func (e *element) properties() properties.Set {
	set := properties.Set{}
	for _, property := range e.all("property") {
		if value := property.child("value"); value != nil {
			set[property.child("name").text().String()] = value.text()
		}
	}
	return set
}
