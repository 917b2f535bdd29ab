package web

import (
	"context"
	"crypto/subtle"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"quarry/internal/app"
	"quarry/internal/base/settings"
	"quarry/internal/store"
	"quarry/internal/web/api"
)

// metrics are this process's requests, and what Postgres knows of the whole platform.
type metrics struct {
	app       *app.App
	registry  *prometheus.Registry
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
	streams   prometheus.Gauge
}

func newMetrics(a *app.App) *metrics {
	m := &metrics{app: a, registry: prometheus.NewRegistry()}
	m.registry.MustRegister(m, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(m.registry)
	m.requests = add.NewCounterVec(prometheus.CounterOpts{Name: "quarry_http_requests_total", Help: "Requests answered."}, []string{"route", "method", "status"})
	m.durations = add.NewHistogramVec(prometheus.HistogramOpts{Name: "quarry_http_request_duration_seconds", Help: "Of requests, event streams aside."}, []string{"route"})
	m.streams = add.NewGauge(prometheus.GaugeOpts{Name: "quarry_event_streams", Help: "Event streams that are open."})
	return m
}

// observe labels a request only with what we have named, so that no visitor can make up a series.
func (m *metrics) observe(c *gin.Context) {
	route, method, began := c.FullPath(), c.Request.Method, time.Now()
	if route == "" {
		route, method = "none", "any"
	}
	if strings.HasSuffix(route, "/events") {
		m.streams.Inc()
		defer m.streams.Dec()
	} else {
		defer func() { m.durations.WithLabelValues(route).Observe(time.Since(began).Seconds()) }()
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
	h := m.app.Health(ctx)
	send := func(name, help string, value int64, labels prometheus.Labels) {
		kind := map[bool]prometheus.ValueType{false: prometheus.GaugeValue, true: prometheus.CounterValue}[strings.HasSuffix(name, "_total")]
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, labels), kind, float64(value))
	}
	truth := map[bool]int64{true: 1}
	send("quarry_redis_up", "Whether Redis answers.", truth[h.Redis], nil)
	if send("quarry_postgres_up", "Whether Postgres answers.", truth[h.Postgres], nil); !h.Postgres {
		return
	}
	send("quarry_submissions_total", "Submissions stored.", h.Submissions, nil)
	send("quarry_results_total", "Results stored, those of rejudges too.", h.Results, nil)
	send("quarry_judge_errors", "Submissions whose verdict is a judge error.", h.JudgeErrors, nil)
	send("quarry_jobs_running", "Jobs that workers hold.", h.Running, nil)
	send("quarry_workers", "Workers heard from in the last 15 s.", h.Workers, nil)
	send("quarry_worker_slots", "Their judging slots.", h.Slots, nil)
	for _, kind := range []string{"contest", "practice", "rejudge", "trial", "build"} {
		var b store.Backlog
		if i := slices.IndexFunc(h.Queue, func(b store.Backlog) bool { return b.Kind == kind }); i >= 0 {
			b = h.Queue[i]
		}
		labels := prometheus.Labels{"kind": kind}
		send("quarry_queue_depth", "Jobs that no worker has yet.", int64(b.Depth), labels)
		send("quarry_queue_oldest_seconds", "How long the oldest of those has waited.", int64(b.Seconds), labels)
		send("quarry_queue_unservable", "Those in a language that no worker is online for.", int64(b.Stuck), labels)
	}
}

// serve is for the token in the settings, which works while Postgres is down, and for admins' tokens.
func (m *metrics) serve(c *gin.Context) {
	given, token := strings.TrimPrefix(c.GetHeader("Authorization"), "Bearer "), settings.MetricsToken()
	if token == "" || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
		caller, err := m.app.Identify(c.Request.Context(), store.APIToken, given)
		if err == nil {
			err = caller.RequireAdmin()
		}
		if err != nil {
			api.Fail(c, err)
			return
		}
	}
	promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}).ServeHTTP(c.Writer, c.Request)
}
