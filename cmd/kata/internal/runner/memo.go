package runner

import "sync"

// memo keeps answers that are slow to find. It keeps no errors, since one may only mean that
// the caller was interrupted.
type memo[Answer tools | toolchain] struct {
	mu    sync.Mutex
	known map[string]Answer
}

func (m *memo[Answer]) get(question string, find func() (Answer, error)) (Answer, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if answer, found := m.known[question]; found {
		return answer, nil
	}
	answer, err := find()
	if err != nil {
		return answer, err
	}
	if m.known == nil {
		m.known = map[string]Answer{}
	}
	m.known[question] = answer
	return answer, nil
}
