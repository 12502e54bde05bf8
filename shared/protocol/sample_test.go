package protocol

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
)

// A kind is one message of the schema.
type kind struct {
	name, sender string
	empty        func() Message
}

// kinds asks the generated code for every message, so that a new one is tested with no edit here.
func kinds() (all []kind) {
	for _, side := range []struct {
		sender string
		create func(int) Message
	}{{"client", newClientMessage}, {"server", newServerMessage}} {
		for number := range math.MaxUint8 + 1 {
			if m := side.create(number); m != nil {
				all = append(all, kind{reflect.TypeOf(m).Elem().Name(), side.sender, func() Message { return side.create(number) }})
			}
		}
	}
	return all
}

func (k kind) read(data []byte) ([]Message, error) {
	if k.sender == "client" {
		return new(Reader).ReadClient(data, nil)
	}
	return (&Reader{Strict: true}).ReadServer(data, nil)
}

// A bounded is one integer in a sample, with the range that the reader holds it to.
type bounded struct {
	reflect.Value
	label     string
	low, high int
}

// sample returns a message in which every list has two elements and neighbouring fields differ, so
// that a swap shows. It learns each range from the reader's complaint about a value outside it.
func (k kind) sample(t testing.TB) (Message, []bounded) {
	m := k.empty()
	var s sampler
	s.fill(reflect.ValueOf(m).Elem())
	for i := range s.integers {
		b := &s.integers[i]
		_, err := k.read(Encode(m))
		label, complaint, _ := strings.Cut(fmt.Sprint(err), ": ")
		if _, failed := fmt.Sscanf(complaint, "%d is outside %d..%d", new(int), &b.low, &b.high); failed != nil {
			t.Fatalf("%s: integer %d has no range: the reader says %v", k.name, i, err)
		}
		b.label = label
		// The ends of a range take the longest forms, and its start has the negative ones.
		if offset := i % (b.high - b.low + 1); b.low < 0 && i%2 == 0 || i%5 == 4 {
			b.SetInt(int64(b.low + offset))
		} else {
			b.SetInt(int64(b.high - offset))
		}
	}
	return m, s.integers
}

type sampler struct {
	integers      []bounded
	bools, others int
}

func (s *sampler) fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			s.fill(field)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		s.fill(v.Index(0))
		s.fill(v.Index(1))
	case reflect.Bool:
		s.bools++
		v.SetBool(s.bools%2 == 1)
	case reflect.String:
		s.others++
		v.SetString(fmt.Sprintf("%c🏮", 'a'+s.others%26))
	case reflect.Uint8:
		s.others++
		v.SetUint(uint64(s.others % 2))
	default:
		v.SetInt(math.MinInt)
		s.integers = append(s.integers, bounded{Value: v})
	}
}
