package parse

// Reserved reports whether some release reserves a word.
func Reserved(word string) bool { return reservation(word) != free }
