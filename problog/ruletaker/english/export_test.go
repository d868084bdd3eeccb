package english

// ReadFreely reads a context by the grammar, even if it is in the templates.
func ReadFreely(context string) (*Reading, error) { return Reader{}.readFreely(context) }
