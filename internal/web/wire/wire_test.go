package wire

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/contest"
	"quarry/internal/result"
)

// filled returns a value in which every exported field, at any depth, is set.
func filled[T any]() T {
	var value T
	fill(reflect.ValueOf(&value).Elem())
	return value
}

func fill(v reflect.Value) {
	switch {
	case !v.CanSet():
	case v.Type() == reflect.TypeFor[i18n.Message]():
		v.Set(reflect.ValueOf(i18n.Prose("x")))
	case v.CanInt():
		v.SetInt(1)
	case v.CanUint():
		v.SetUint(1)
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString("x")
	case v.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field)
		}
	}
}

func checkAllSet(t *testing.T, path string, v reflect.Value) {
	t.Helper()
	switch {
	case v.IsZero() || v.Kind() == reflect.Slice && v.Len() == 0:
		t.Errorf("%s is not set", path)
	case v.Kind() == reflect.Pointer:
		checkAllSet(t, path, v.Elem())
	case v.Kind() == reflect.Slice:
		checkAllSet(t, path, v.Index(0))
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			checkAllSet(t, path+"."+v.Type().Field(i).Name, v.Field(i))
		}
	}
}

func TestConvertersLeaveNoFieldOut(t *testing.T) {
	for _, converted := range []any{
		NewReport(filled[result.Report]()),
		NewTryout(filled[result.Tryout]()),
		NewStress(filled[result.Stress]()),
		NewVerification(filled[result.Verification](), i18n.English),
		NewCell(filled[contest.Cell]()),
		*filled[RunRequest]().OwnTest(),
	} {
		checkAllSet(t, reflect.TypeOf(converted).String(), reflect.ValueOf(converted))
	}
}

func TestABoardCellComesBackAsItWent(t *testing.T) {
	want := BoardCell{Solved: true, Points: 1, Stars: 2, Tries: 3, Pending: 4, Minute: 5, First: true}
	if got := NewCell(want.ContestCell()); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTestsAndSolutionsAreNeverNull(t *testing.T) {
	for want, value := range map[string]any{
		`"tests":[]`:     NewReport(result.Report{}),
		`"solutions":[]`: NewVerification(result.Verification{}, i18n.English),
	} {
		if got, err := json.Marshal(value); err != nil || !strings.Contains(string(got), want) {
			t.Errorf("got %s, %v; want %s in it", got, err, want)
		}
	}
}

func TestFindingsAreWordedInTheReadersLanguage(t *testing.T) {
	findings := result.Findings{{File: "a.c", Message: result.WrongAnswer.Message()}}
	got := NewVerification(result.NewVerification(findings, findings), i18n.Chinese)
	if want := (Note{File: "a.c", Message: "答案错误"}); got.Errors[0] != want || got.Warnings[0] != want {
		t.Errorf("got %+v and %+v, want %+v", got.Errors, got.Warnings, want)
	}
}
