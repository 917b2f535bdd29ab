package i18n

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestMessagesAreWordedTheSameBeforeAndAfterStorage(t *testing.T) {
	exited := Say("sandbox.exited", "status", 3)
	for _, c := range []struct {
		message          Message
		english, chinese string
	}{
		{Message{}, "", ""},
		{exited, "exited with status 3", "以状态 3 退出"},
		{Say("result.program_ended", "outcome", exited), "the program exited with status 3", "程序以状态 3 退出"},
		{Say("verify.skipped", "cause", exited.AsError()), "skipped: exited with status 3", "已跳过：以状态 3 退出"},
		{Say("verify.skipped", "cause", errors.New("no room")), "skipped: no room", "已跳过：no room"},
		{Say("hunt.call_too_slow", "limit", time.Second), "passed its time limit of 1s", "超过了 1s 的时间限制"},
		{Join("\n", exited, Message{}, Verbatim("there is no uuid")), "exited with status 3\nthere is no uuid", "以状态 3 退出\nthere is no uuid"},
		{Join("\n", Verbatim("")), "", ""},
		{Prose("there is no uuid"), "there is no uuid", "没有 uuid"},
		// A user's text is neither translated nor taken for a blank.
		{Say("judge.does_not_compile", "log", []byte("there is no uuid")), "does not compile:\nthere is no uuid", "无法编译：\nthere is no uuid"},
		{Say("mutate.replaced", "old", "{new}", "new", "%d"), "{new} becomes %d", "{new} 改为 %d"},
		{Say("reference.timing", "path", "a\x00\xff<"), "timing a\ufffd\ufffd<", "正在为 a\ufffd\ufffd< 计时"},
		{Say("problem.unknown_license", "license", "\x00"), `the license "\x00" is none that the format knows`, `"\x00" 不是题目包格式认可的许可证`},
	} {
		stored, err := json.Marshal(c.message)
		if err != nil || strings.Contains(string(stored), `\u0000`) {
			t.Errorf("%q is stored as %s (%v), which Postgres would refuse", c.english, stored, err)
		}
		var read Message
		if err := json.Unmarshal(stored, &read); err != nil || read != c.message {
			t.Errorf("%s is read back as %#v (%v)", stored, read, err)
		}
		if read.String() != c.english || read.In(Chinese) != c.chinese {
			t.Errorf("got %q and %q, want %q and %q", read, read.In(Chinese), c.english, c.chinese)
		}
	}
}

func TestTheStoredFormIsFixedWhateverTheOrderOfItsKeys(t *testing.T) {
	const stored = `{"args": {"test": "secret/1", "message": {"code": "result.wrong_answer"}}, "code": "result.on_test"}`
	var got Message
	if err := json.Unmarshal([]byte(stored), &got); err != nil {
		t.Fatal(err)
	}
	if want := Say("result.on_test", "message", Say("result.wrong_answer"), "test", "secret/1"); got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestNoMoreOfAValueIsStoredThanIsShown(t *testing.T) {
	stored, _ := json.Marshal(Say("problem.unknown_license", "license", strings.Repeat("x", 10_000)))
	if len(stored) > 200 {
		t.Errorf("stored %d bytes", len(stored))
	}
}

func TestAnUnknownCodeIsShownWithItsArguments(t *testing.T) {
	if got, want := Say("later.thing", "b", 2, "a", "x").In(Chinese), `later.thing a="x" b="2"`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAWrappedErrorKeepsItsWrappersWords(t *testing.T) {
	message := Say("problem.no_uuid")
	if got := MessageOf(fmt.Errorf("%w", message.AsError())); got != message {
		t.Errorf("got %#v, want %#v", got, message)
	}
	if got, want := MessageOf(fmt.Errorf("load: %w", message.AsError())).In(Chinese), "load: 没有 uuid"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMessageWithinATextOfTheSitesIsInTheSameLanguage(t *testing.T) {
	if got, want := Chinese.Say("error.bad_package", "Cause", Say("problem.no_uuid")), "上传被拒绝：没有 uuid"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
