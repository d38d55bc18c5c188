package remote

// TokenOf shows a test which token a client has found.
func TokenOf(c *Client) string {
	return string(c.token)
}
