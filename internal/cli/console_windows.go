package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableColour asks the console to act on escape sequences, which an old one cannot.
func enableColour(f *os.File) bool {
	var mode uint32
	handle := windows.Handle(f.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil && windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// systemLanguages stand in for LANG, which Windows does not set.
func systemLanguages() []string {
	tags, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // with none, it is English
	return tags
}
