//go:build unix

package lake

// catalogMode has no write permission, so that a shell cannot change the
// catalog by accident.
const catalogMode = 0o400
