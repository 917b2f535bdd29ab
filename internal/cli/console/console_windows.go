package console

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableColour asks the console to act on escape sequences, which an old one cannot.
func enableColour(f *os.File) bool {
	handle := windows.Handle(f.Fd())
	var mode uint32
	if err := windows.GetConsoleMode(handle, &mode); err != nil {
		return false
	}
	return windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// systemLanguages stand in for LANG, which Windows does not set.
func systemLanguages() []string {
	tags, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // With none, the locale is English.
	return tags
}
