package session

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// property may give its parts as elements or, from Hadoop 2.9, as attributes.
type property struct {
	Name      string `xml:"name"`
	Value     string `xml:"value"`
	Final     string `xml:"final"`
	NameAttr  string `xml:"name,attr"`
	ValueAttr string `xml:"value,attr"`
	FinalAttr string `xml:"final,attr"`
}

// readXML reads Hadoop's configuration format. It follows no XInclude.
func (s Site) readXML(data []byte) error {
	// Keys and the values that we use are ASCII, so the encoding of comments does not matter.
	decoder := xml.NewDecoder(bytes.NewReader(bytes.ToValidUTF8(data, []byte("?"))))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	rooted := false
	for {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		start, isStart := token.(xml.StartElement)
		switch {
		case errors.Is(err, io.EOF) && rooted:
			return nil
		case errors.Is(err, io.EOF):
			return s.errorAt(line, "no <configuration> element; give a Hadoop site file or the output of set -v")
		case err == nil && isStart && !rooted && !strings.EqualFold(start.Name.Local, "configuration"):
			return s.errorAt(line, "the top element is not <configuration>, so this is no Hadoop site file")
		case err == nil && isStart && start.Name.Local == "property":
			err = s.readProperty(decoder, &start, line)
		}
		if err != nil {
			line, _ = decoder.InputPos()
			return s.errorAt(line, xmlCause(err))
		}
		rooted = rooted || isStart
	}
}

func (s Site) readProperty(decoder *xml.Decoder, start *xml.StartElement, line int) error {
	var p property
	if err := decoder.DecodeElement(&p, start); err != nil {
		return err
	}
	// Hadoop skips a property with no value, so the earlier one stays.
	name, value := strings.TrimSpace(cmp.Or(p.Name, p.NameAttr)), cmp.Or(p.Value, p.ValueAttr)
	if name != "" && value != "" {
		s.add(name, value, line, cmp.Or(p.Final, p.FinalAttr) == "true")
	}
	return nil
}

// xmlCause words a decoder's error anew, because its own words may quote part of a password.
func xmlCause(err error) string {
	switch text := err.Error(); {
	case strings.Contains(text, "unexpected EOF"):
		return "the file ends inside an element; it may be truncated"
	case strings.Contains(text, "invalid character entity"):
		return "malformed XML: an & must be written &amp;"
	case strings.Contains(text, "closed by"), strings.Contains(text, "unexpected end element"):
		return "malformed XML: a closing tag does not match its opening tag"
	case strings.Contains(text, `"--" not allowed`):
		return "malformed XML: a comment holds --"
	}
	return "malformed XML: a tag is broken, or a < is not written &lt;"
}
