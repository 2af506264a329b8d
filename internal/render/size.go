package render

import "fmt"

// Bytes writes a number of bytes in decimal units: "812 B", "56.3 MB".
func Bytes(bytes int64) string {
	size, units := float64(bytes)/1000, []string{"kB", "MB", "GB", "TB"}
	if size < 1 {
		return fmt.Sprintf("%d B", bytes)
	}
	for size >= 999.95 && len(units) > 1 {
		size, units = size/1000, units[1:]
	}
	return fmt.Sprintf("%.1f %s", size, units[0])
}
