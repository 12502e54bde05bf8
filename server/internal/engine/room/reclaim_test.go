package room_test

import (
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func TestPlayPassesOverARoomThatKeepsOnlyAPlaceToWatch(t *testing.T) {
	r := hostless(t)
	g := r.join("Fern")
	g.types("/watch")
	g.drop()
	v := room.Visitor{Hello: g.tab("Fern")}
	if appeal := r.Appeal(v); appeal != 0 {
		t.Errorf("the appeal is %d to somebody who may not sit yet", appeal)
	}
	r.seconds(21)
	if r.Appeal(v) == 0 || !r.enter(v.Hello, "").member(g.id()).Seated {
		t.Error("Play gave no seat once the wait was over")
	}
}

func TestAKeptSeatTakenUnderANameWithARecordHasThatRecord(t *testing.T) {
	r := lobby(t)
	moss := r.join("Moss")
	moss.types("/start")
	r.seconds(20)
	moss.types("/end")
	total := moss.member(moss.id()).Total
	fern := r.enter(moss.tab("Fern"), "")
	moss.types("/leave")
	fern.drop()
	back := r.enter(moss.hello, "")
	if got := back.member(back.id()).Total; got != total || total == 0 {
		t.Errorf("Moss left with %d and came back to %d", total, got)
	}
}

func TestAnotherProfileIsNotShownTheReceiptOfTheOneBefore(t *testing.T) {
	var l resultLog
	r := hostless(t, l.keep, func(o *room.Options) { o.RoundSeconds = 30 })
	ada := r.ada()
	r.tick()
	ada.drop()
	r.until(func() bool { return l.last().Finished })
	r.TakeReceipt(room.Receipt{Result: l.last(), State: protocol.SaveDone, ProfileXP: 500})
	bea := r.arrive(ada.withToken(), room.Profile{ID: "bea", Key: "other", Level: 1})
	r.tick()
	if got := roomtest.Last[*protocol.Saved](bea.Conn); got != nil || bea.id() != ada.id() {
		t.Errorf("player %d was shown %+v", bea.id(), got)
	}
}

func TestAStandInHostGainsNoClaimByRemovingTheCreator(t *testing.T) {
	r := lobby(t)
	standIn, creator, host := protocol.Hello{Name: "Reed", Device: "reed"}, r.join("Fern"), r.join("Moss")
	reed := r.enter(standIn, "")
	creator.types("/host Moss")
	host.types("/set password moon")
	creator.drop()
	host.drop()
	r.seconds(13)
	reed.types("/kick Fern")
	r.sleep()
	r.refuses(standIn, "", room.ErrPasswordNeeded)
	if back := r.enter(host.hello, ""); !back.details().Host {
		t.Errorf("the host came back as %+v", back.details())
	}
}
