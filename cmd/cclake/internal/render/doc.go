// Package render prints rows as a table, JSON, CSV or Markdown. Text from
// transcripts stays text in each of them.
package render
