package cli

import (
	"bytes"
	"fmt"
	"os"
	"sync"
)

// maxLog is the most that one run adds to a log, so that no bot can fill the disk.
const maxLog = 100 << 20

// botLog is a file that the stderr of several bots is added to at once.
type botLog struct {
	mu      sync.Mutex
	file    *os.File
	written int
	open    *string // the label of the last line, if that has not ended
}

func openBotLog(path string) (*botLog, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	if err != nil {
		return nil, fmt.Errorf("cannot keep the log: %w", err)
	}
	return &botLog{file: file}, nil
}

// labelled is one bot's way into a log.
type labelled struct {
	log   *botLog
	label string
}

func (l labelled) Write(data []byte) (int, error) {
	log := l.log
	log.mu.Lock()
	defer log.mu.Unlock()
	if log.written > maxLog {
		return len(data), nil
	}
	var text bytes.Buffer
	for line := range bytes.Lines(data) {
		if log.open != nil && *log.open != l.label {
			text.WriteString("\n")
			log.open = nil
		}
		if log.open == nil {
			text.WriteString(l.label)
		}
		text.Write(line)
		log.open = &l.label
		if bytes.HasSuffix(line, []byte("\n")) {
			log.open = nil
		}
	}
	log.written += text.Len()
	if log.written > maxLog {
		text.WriteString("\nThe log has reached its limit of 100 MB.\n")
	}
	_, err := text.WriteTo(log.file)
	return len(data), err
}
