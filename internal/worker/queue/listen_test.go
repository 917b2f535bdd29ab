package queue_test

import (
	"testing"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"quarry/internal/store"
	"quarry/internal/testenv"
)

func TestAnIdleListenerStopsPollingAndATicketWakesIt(t *testing.T) {
	url := testenv.Services(t).Site.RedisURL
	client := redis.NewClient(testenv.Must(redis.ParseURL(url))(t))
	defer client.Close()
	inspector := asynq.NewInspectorFromRedisClient(client)
	awaitServers := func(want int) {
		testenv.Eventually(t, "asynq's server to start or stop", func() bool {
			return min(len(testenv.Must(inspector.Servers())(t)), 1) == want
		})
	}
	q := open(t, url, "site")
	tickets := make(chan store.Ticket)
	defer q.Listen([]string{"c", "go"}, 1, func(ticket store.Ticket) { tickets <- ticket })()
	for id := range int64(2) {
		want := store.Ticket{JobID: id, Generation: 1, Queue: "go"}
		q.Send(t.Context(), []store.Ticket{want})
		awaitServers(1)
		if got := receive(t, tickets); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
		awaitServers(0)
	}
}
