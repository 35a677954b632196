// Package version names the build, for --version and for journals.
package version

// Number is the project's version. A journal tells builds apart by the
// checksum of the engine's binary, so this changes only with a release.
const Number = "0.3.0"

// NamePrefix comes before its program's name in what a bundled engine calls itself.
const NamePrefix = "darkchess-"

// WithSettings ends the version of an engine that has taken flags from a settings file.
const WithSettings = "+settings"
