package fle

// queue is a FIFO that reuses its storage.
type queue[T any] struct {
	items []T
	head  int
}

func (q *queue[T]) all() []T { return q.items[q.head:] }

func (q *queue[T]) len() int { return len(q.items) - q.head }

func (q *queue[T]) push(item T) { q.items = append(q.items, item) }

func (q *queue[T]) pop() T {
	item := q.items[q.head]
	if q.head++; q.head*2 >= len(q.items) {
		q.items, q.head = q.items[:copy(q.items, q.all())], 0
	}
	return item
}

func (q *queue[T]) clear() { q.items, q.head = q.items[:0], 0 }
