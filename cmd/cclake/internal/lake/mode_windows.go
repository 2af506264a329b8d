package lake

// catalogMode allows writing, since Windows will not replace a read-only file.
const catalogMode = 0o600
