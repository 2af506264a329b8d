package demo

// The figures planted in every history, for tests to recover.
const (
	// Days is the length of a history.
	Days = 56

	// TokensPerChar is the cost of a character of an instruction file. The
	// files are in Japanese, at three bytes a character.
	TokensPerChar = 0.99
	// GeneralPurposeBaseline is that agent's start-up without instructions.
	GeneralPurposeBaseline = 39_000

	// RoutineProject runs the same command every morning, and appends to a
	// change log in its CLAUDE.md until the file has PeakChars characters.
	RoutineProject = "/home/dev/newsroom"
	PeakChars      = 117_000
	// On TrimDay the file is cut to TrimmedChars. An MCP server arrives on the
	// same day and gives back MCPToolTokens in the main conversation.
	TrimDay       = 48
	TrimmedChars  = 7_500
	MCPToolTokens = 22_000

	// On UpgradeDay a new client lengthens Explore's system prompt.
	UpgradeDay    = 21
	UpgradeTokens = 3_000

	// UnusedServer is an MCP server that the shop's main conversations load and never call.
	UnusedServer       = "tracker"
	UnusedServerTokens = 9_000

	// LockFile is read whole at the start of the shop's work on every fourth day.
	LockFile       = "/home/dev/shop/poetry.lock"
	LockFileTokens = 24_000

	// RoundTrips and ReportTokens describe the median delegation.
	RoundTrips   = 8
	ReportTokens = 3_200

	// WeeklyGrowth is how much larger tool results in main conversations get
	// each week, as a share of their size in the middle of the history.
	WeeklyGrowth = 0.04
)
