package web

// DeferFrom sets the number of requests from which a page defers its slow parts.
func (s *Site) DeferFrom(requests int64) { s.manyRequests = requests }
