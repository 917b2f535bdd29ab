package unit

// Span writes a range from its two ends, or just one if they are the same.
func Span(least, most string) string {
	if least == most {
		return least
	}
	return least + " – " + most
}
