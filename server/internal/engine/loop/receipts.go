package loop

import (
	"context"

	"glimwick/server/internal/engine/room"
)

// DeliverReceipts takes receipts for results to their rooms. Those for a room that has closed are dropped.
func (l *Loop) DeliverReceipts(ctx context.Context, receipts []room.Receipt) error {
	return l.do(ctx, func() error {
		for _, receipt := range receipts {
			if e := l.rooms.byCode[receipt.Code]; e != nil {
				l.rooms.guard(e, func(e *entry) { e.TakeReceipt(receipt) })
			}
		}
		return nil
	})
}
