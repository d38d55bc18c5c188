package api

import (
	"math"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/battleship/battleship/rules/game"
)

// metrics is what a server tells Prometheus.
type metrics struct {
	handler  http.Handler
	requests *prometheus.HistogramVec
	commits  prometheus.Histogram
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "battleship_waiters", Help: "Long polls on this server."},
		func() float64 { return float64(s.waiters.Load()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "battleship_games", Help: "Unfinished games in the database."},
		func() float64 {
			count, err := s.service.CountUnfinished(s.alive)
			if err != nil {
				return math.NaN()
			}
			return float64(count)
		})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "battleship_ready", Help: "1 while the database can be written to."},
		func() float64 {
			if s.service.IsFailing() {
				return 0
			}
			return 1
		})
	buckets := prometheus.ExponentialBuckets(0.001, 4, 9)
	return &metrics{
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "battleship_request_seconds", Help: "Requests, and how long they took.", Buckets: buckets,
		}, []string{"route", "code"}),
		commits: add.NewHistogram(prometheus.HistogramOpts{
			Name: "battleship_commit_seconds", Help: "Commits, and how long they took.", Buckets: buckets,
		}),
	}
}

func (m *metrics) measure(route string, next http.Handler) http.Handler {
	return promhttp.InstrumentHandlerDuration(m.requests.MustCurryWith(prometheus.Labels{"route": route}), next)
}

func (s *Server) noteCommit(took time.Duration, changed []game.ID) {
	s.metrics.commits.Observe(took.Seconds())
	if len(changed) > 0 {
		s.config.Log.Debug("commit", "took", took, "games", changed)
	}
}

func (m *metrics) serve(c *call) error {
	m.handler.ServeHTTP(c.w, c.r)
	return nil
}
