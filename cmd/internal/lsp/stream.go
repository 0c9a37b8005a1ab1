package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"hadvise/sqlsets"
)

// maxMessageSize leaves room for the largest script, and for JSON's escapes in it.
const maxMessageSize = 4 * sqlsets.MaxFileSize

// stream frames the messages. The library's own stream ends the connection at the first malformed message. This
// one answers it with an error, and goes on to the next.
type stream struct {
	in  *bufio.Reader
	out io.Writer
	// atEnd is called when the input ends. The connection stays open until it returns.
	atEnd   func()
	writing sync.Mutex
}

var errNoLength = errors.New("the header's Content-Length is missing, is not a number or is too large")

// ReadObject implements jsonrpc2.ObjectStream.
func (s *stream) ReadObject(message any) error {
	for {
		body, err := s.readBody()
		switch {
		case errors.Is(err, errNoLength):
			s.reject(nil, jsonrpc2.CodeParseError, err.Error())
		case err != nil:
			s.atEnd()
			return io.EOF
		case json.Unmarshal(body, message) == nil:
			return nil
		case !json.Valid(body):
			s.reject(nil, jsonrpc2.CodeParseError, "the message is not JSON")
		default:
			s.reject(idIn(body), jsonrpc2.CodeInvalidRequest, "the message is neither a request, a notification nor a response")
		}
	}
}

// idIn returns nil unless a message has an ID of the right type.
func idIn(body []byte) *jsonrpc2.ID {
	var message struct{ ID *jsonrpc2.ID }
	if json.Unmarshal(body, &message) != nil {
		return nil
	}
	return message.ID
}

func (s *stream) reject(id *jsonrpc2.ID, code int64, reason string) {
	// An editor that cannot be written to has gone, and the input ends too.
	_ = s.WriteObject(object{"jsonrpc": "2.0", "id": id, "error": jsonrpc2.Error{Code: code, Message: reason}})
}

// readBody reads a header and its body. It looks for the length anywhere in a line, because the rest of a broken
// message has no line end and runs into the next header.
func (s *stream) readBody() ([]byte, error) {
	length, hasHeader := int64(-1), false
	for {
		line, err := s.readLineEnd()
		if err != nil {
			return nil, err
		}
		line = bytes.ToLower(bytes.TrimSpace(line))
		const name = "content-length:"
		if at := bytes.LastIndex(line, []byte(name)); at >= 0 {
			if length, err = strconv.ParseInt(string(bytes.TrimSpace(line[at+len(name):])), 10, 64); err != nil {
				length = -1
			}
		}
		if len(line) == 0 && hasHeader {
			break
		}
		hasHeader = hasHeader || len(line) > 0
	}
	if length < 0 || length > maxMessageSize {
		return nil, errNoLength
	}
	var body bytes.Buffer
	_, err := io.CopyN(&body, s.in, length)
	return body.Bytes(), err
}

// readLineEnd returns a line, or the end of it if it is far longer than a header's.
func (s *stream) readLineEnd() ([]byte, error) {
	const kept = 64
	var line []byte
	for {
		part, err := s.in.ReadSlice('\n')
		if line = append(line, part...); !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
		line = append(line[:0], line[len(line)-kept:]...)
	}
}

// WriteObject implements jsonrpc2.ObjectStream.
func (s *stream) WriteObject(message any) error {
	var framed bytes.Buffer
	if err := (jsonrpc2.VSCodeObjectCodec{}).WriteObject(&framed, message); err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := framed.WriteTo(s.out)
	return err
}

// Close implements jsonrpc2.ObjectStream. The two ends belong to the caller of Serve.
func (*stream) Close() error { return nil }
