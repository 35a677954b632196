// Package compat holds files as each release wrote them, in testdata/, and the tests
// that open them. Every later version must pass those, so add files and change none.
package compat
