// Package manual holds only tests. They follow the manual's links, and run its commands at small budgets.
// docs/maintaining.md says how to write a page for them.
package manual
