package web

import (
	"context"
	"crypto/subtle"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"quarry/internal/base/settings"
	"quarry/internal/site"
	"quarry/internal/store"
	"quarry/internal/web/api"
)

// metrics are this process's requests, and what Postgres knows of the whole platform.
type metrics struct {
	site      *site.Site
	registry  *prometheus.Registry
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
	streams   prometheus.Gauge
}

func newMetrics(s *site.Site) *metrics {
	m := &metrics{site: s, registry: prometheus.NewRegistry()}
	m.registry.MustRegister(
		m,
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	add := promauto.With(m.registry)
	m.requests = add.NewCounterVec(
		prometheus.CounterOpts{Name: "quarry_http_requests_total", Help: "Requests answered."},
		[]string{"route", "method", "status"})
	m.durations = add.NewHistogramVec(
		prometheus.HistogramOpts{
			Name: "quarry_http_request_duration_seconds",
			Help: "Of requests, event streams aside.",
		},
		[]string{"route"})
	m.streams = add.NewGauge(prometheus.GaugeOpts{Name: "quarry_event_streams", Help: "Event streams that are open."})
	return m
}

// observe labels a request only with what we have named, so that no visitor can make up a series.
func (m *metrics) observe(c *gin.Context) {
	route := c.FullPath()
	method := c.Request.Method
	if route == "" {
		route = "none"
		method = "any"
	}
	if strings.HasSuffix(route, "/events") || strings.HasSuffix(route, "/event-feed") {
		m.streams.Inc()
		defer m.streams.Dec()
	} else {
		defer prometheus.NewTimer(m.durations.WithLabelValues(route)).ObserveDuration()
	}
	c.Next()
	m.requests.WithLabelValues(route, method, strconv.Itoa(c.Writer.Status())).Inc()
}

// Describe sends nothing, since what Collect sends depends on Postgres.
func (*metrics) Describe(chan<- *prometheus.Desc) {}

// Collect is for Prometheus.
func (m *metrics) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	health := m.site.Monitor.Health(ctx)
	c := collection{out: out}
	c.gauge("quarry_redis_up", "Whether Redis answers.", oneIf(health.RedisUp))
	c.gauge("quarry_postgres_up", "Whether Postgres answers.", oneIf(health.PostgresUp))
	c.gauge("quarry_postgres_disk_full", "Whether Postgres has no room to write.", oneIf(health.DiskIsFull))
	if !health.PostgresUp {
		return
	}
	c.counter("quarry_submissions_total", "Submissions stored.", health.Submissions)
	c.counter("quarry_results_total", "Results stored, those of rejudges too.", health.Results)
	c.gauge("quarry_judge_errors", "Submissions whose verdict is a judge error.", health.JudgeErrors)
	c.gauge("quarry_jobs_running", "Jobs that workers hold.", health.Running)
	c.gauge("quarry_workers", "Workers heard from in the last 15 s.", health.Workers)
	c.gauge("quarry_worker_slots", "Their judging slots.", health.Slots)

	backlogs := map[string]store.Backlog{}
	for _, backlog := range health.Queue {
		backlogs[backlog.Category] = backlog
	}
	// Every category is sent, so that one with no jobs reads as 0 and not as a gap.
	for _, category := range store.JobCategories {
		b := backlogs[category]
		c.labels = prometheus.Labels{"kind": category}
		c.gauge("quarry_queue_depth", "Jobs that no worker has yet.", int64(b.Depth))
		c.gauge("quarry_queue_oldest_seconds", "How long the oldest of those has waited.", int64(b.OldestSeconds))
		c.gauge("quarry_queue_unservable", "Those in a language that no worker is online for.", int64(b.WithoutWorker))
	}
}

// collection sends metrics that have some labels.
type collection struct {
	out    chan<- prometheus.Metric
	labels prometheus.Labels
}

func (c collection) gauge(name, help string, value int64) {
	c.send(prometheus.GaugeValue, name, help, value)
}

func (c collection) counter(name, help string, value int64) {
	c.send(prometheus.CounterValue, name, help, value)
}

func (c collection) send(kind prometheus.ValueType, name, help string, value int64) {
	c.out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, c.labels), kind, float64(value))
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

func (m *metrics) serve(c *gin.Context) {
	if err := m.checkToken(c); err != nil {
		api.Fail(c, err)
		return
	}
	promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}).ServeHTTP(c.Writer, c.Request)
}

// checkToken takes the token in the settings, which works while Postgres is down, and admins' tokens.
func (m *metrics) checkToken(c *gin.Context) error {
	given := strings.TrimPrefix(c.GetHeader("Authorization"), "Bearer ")
	token := settings.MetricsToken()
	if token != "" && subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 {
		return nil
	}
	actor, err := m.site.Accounts.Identify(c.Request.Context(), store.APIToken, given)
	if err != nil {
		return err
	}
	return actor.RequireAdmin()
}
